package sim

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"drone-sim/sim/setting"
)

// Colour is red, green and blue. In a file it is written "#rrggbb".
type Colour [3]uint8

// MarshalText returns "#rrggbb".
func (c Colour) MarshalText() ([]byte, error) { return hex.AppendEncode([]byte("#"), c[:]), nil }

// UnmarshalText reads "#rrggbb", with or without the "#".
func (c *Colour) UnmarshalText(text []byte) error {
	levels, err := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(string(text)), "#"))
	if err != nil || len(levels) != len(c) {
		return fmt.Errorf("%.40q is not a colour; write it like \"#ff8800\"", text)
	}
	*c = Colour(levels)
	return nil
}

// Badge is what tells one drone from another.
type Badge struct {
	Name   string `toml:"name"`
	Colour Colour `toml:"colour"`
}

// SetDefaults makes the badge white.
func (b *Badge) SetDefaults() { b.Colour = Colour{255, 255, 255} }

// Fleet is the drones of a world.
type Fleet struct {
	Drones []Badge `toml:"drones,omitempty"` // those that are not listed are white, and named by number
}

// Badge returns the badge of the drone with an index.
func (f Fleet) Badge(index int) Badge {
	var badge Badge
	if badge.SetDefaults(); index < len(f.Drones) {
		badge = f.Drones[index]
	}
	if badge.Name == "" {
		badge.Name = "Drone " + strconv.Itoa(index+1)
	}
	return badge
}

func (f Fleet) validate() error {
	return setting.Each("drones", f.Drones, 1, func(b Badge) error { return setting.CheckName("name", b.Name) })
}
