package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// number is the value of a flag that takes a decimal comma too.
type number float64

func numberFlag(set *pflag.FlagSet, name string, fallback float64, usage string) *float64 {
	set.Var((*number)(&fallback), name, usage)
	return &fallback
}

func (n *number) Type() string   { return "NUMBER" }
func (n *number) String() string { return setting.Format(float64(*n)) }

func (n *number) Set(text string) error {
	value, err := setting.ParseNumber(text)
	*n = number(value)
	return err
}

// numbers is the value of a flag that holds a list, such as 0,0,4 or 20x20x20.
type numbers struct {
	form      string // as the help shows it
	separator string
	count     int // 0 for any
	values    []float64
}

func triple(form string) numbers { return numbers{form: form, separator: ",", count: 3} }

func (n *numbers) Type() string   { return n.form }
func (n *numbers) String() string { return "" }

func (n *numbers) Set(text string) error {
	parts := strings.Split(strings.ReplaceAll(strings.ToLower(text), "×", "x"), n.separator)
	if n.count != 0 && len(parts) != n.count {
		return fmt.Errorf("write %d numbers, as %s", n.count, n.form)
	}
	n.values = make([]float64, len(parts))
	for i, part := range parts {
		var err error
		if n.values[i], err = setting.ParseNumber(part); err != nil {
			return err
		}
	}
	return nil
}

// or returns the three values, or fallback if the flag was not given.
func (n *numbers) or(fallback geom.XYZ) geom.XYZ {
	copy(fallback[:], n.values)
	return fallback
}

// duration is the value of a flag that holds a time. A bare number is seconds.
type duration struct {
	time.Duration
	given bool
}

func (d *duration) Type() string { return "TIME" }

func (d *duration) String() string {
	if d.Duration == 0 {
		return ""
	}
	return d.Duration.String()
}

func (d *duration) Set(text string) error {
	if _, err := setting.ParseNumber(text); err == nil {
		text += "s"
	}
	value, err := time.ParseDuration(strings.Replace(text, ",", ".", 1))
	if err != nil || value < 0 {
		return errors.New("write a time like 5s, 1.5s or 2m")
	}
	d.Duration, d.given = value, true
	return nil
}
