package airsim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"drone-sim/sim/scene"
)

// loadLevel starts again in a built-in scene. It takes no other name, so that no client can have a file read.
func (s *server) loadLevel(ctx context.Context, name string) (bool, error) {
	levels := scene.Builtin()
	i := slices.IndexFunc(levels, func(level string) bool { return strings.EqualFold(level, name) })
	if i < 0 {
		return false, fmt.Errorf("there is no level named %.60q; use %s", name, strings.Join(levels, ", "))
	}
	if s.LoadScene == nil {
		return false, errors.New("this program cannot change its scene")
	}
	s.editing.Lock()
	err := s.LoadScene(ctx, levels[i])
	s.editing.Unlock()
	if err != nil {
		return false, err
	}
	s.forgetIDs()
	err = errors.Join(s.reset(ctx), s.flushPlots(ctx))
	s.furnish() // after the reset, since the sun may take its date from the time
	return true, err
}
