package scene

import (
	"encoding/hex"
	"fmt"
	"math"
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

// DecodeSRGB returns the amount of light that a level on a screen stands for. Both run from 0 to 1.
func DecodeSRGB(level float64) float64 {
	if level <= 0.04045 {
		return level / 12.92
	}
	return math.Pow((level+0.055)/1.055, 2.4)
}

// EncodeSRGB is the inverse of [DecodeSRGB].
func EncodeSRGB(light float64) float64 {
	if light <= 0.0031308 {
		return 12.92 * light
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}
