package show

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
)

// targetUse is a place in the show that names a target.
type targetUse struct {
	name *string
	user func() string // for a person to read
}

// targetUses yields every place that may name a target.
func (s *Show) targetUses() iter.Seq[targetUse] {
	return func(yield func(targetUse) bool) {
		if !yield(targetUse{&s.Camera.Target, func() string { return "the live camera" }}) {
			return
		}
		for i := range s.Output.Heads {
			head := &s.Output.Heads[i]
			if !yield(targetUse{&head.Target, func() string { return fmt.Sprintf("head %d (%s)", i+1, head.Name) }}) {
				return
			}
		}
		for _, q := range s.Sequences {
			for _, shot := range q.Shots {
				for i := range shot.Keys {
					key := &shot.Keys[i]
					user := func() string { return fmt.Sprintf("the key at %g s of the sequence %q", key.Time, q.Name) }
					if !yield(targetUse{&key.LookAt, user}) {
						return
					}
				}
			}
		}
	}
}

// TargetNames returns those of the targets, in their order.
func (s *Show) TargetNames() []string {
	names := make([]string, len(s.Targets))
	for i, t := range s.Targets {
		names[i] = t.Name
	}
	return names
}

// FreeTargetName returns a name that no target has.
func (s *Show) FreeTargetName() string {
	taken := s.TargetNames()
	for number := 1; ; number++ {
		if name := fmt.Sprint("target ", number); !slices.Contains(taken, name) {
			return name
		}
	}
}

// RenameTarget gives the one with an index another name, wherever it is used.
func (s *Show) RenameTarget(index int, to string) {
	from := s.Targets[index].Name
	s.Targets[index].Name = to
	for use := range s.targetUses() {
		if *use.name == from {
			*use.name = to
		}
	}
}

// DeleteTarget removes the one with an index, unless it is used.
func (s *Show) DeleteTarget(index int) error {
	name := s.Targets[index].Name
	for use := range s.targetUses() {
		if *use.name == name {
			return fmt.Errorf("%q cannot be deleted while %s uses it", name, use.user())
		}
	}
	s.Targets = slices.Delete(s.Targets, index, index+1)
	return nil
}

// checkFollowers says if the live camera or a head follows a target that the show lacks.
func (s *Show) checkFollowers() error {
	check := func(name string) error {
		if name == "" {
			return nil
		}
		return sequence.CheckTarget("target", name, s.Targets)
	}
	for i, head := range s.Output.Heads {
		if err := check(head.Target); err != nil {
			return setting.In(fmt.Sprint("output.heads.", i+1), err)
		}
	}
	return setting.In("camera", check(s.Camera.Target))
}

// LostObject returns the sentence of an error which says that the scene lacks a target's object, or else nothing.
// The sentence names the target, so the error's key is only of use for finding a line in a file.
func LostObject(err error) string {
	bad, ok := errors.AsType[*setting.Error](err)
	if ok && strings.HasPrefix(bad.Key, "targets.") && strings.HasSuffix(bad.Key, ".object") {
		return bad.Problem
	}
	return ""
}
