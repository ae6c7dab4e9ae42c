package scene

import (
	"encoding/hex"
	"fmt"
	"strings"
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
