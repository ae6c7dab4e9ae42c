package action

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"drone-sim/sim/setting"
)

// Param is a number that an action needs, or a choice among things of the show.
type Param struct {
	Name     string
	Range    setting.Range
	Whole    bool
	Choice   bool // a name will do in place of the number
	Optional bool // it may be left out; only the last can be
}

// Arg is a number, or the name of something in the show. It is never a path.
type Arg struct {
	Number float64
	Name   string // empty for a number
}

// Args are those of one call.
type Args []Arg

func numbers(values []float64) Args {
	args := make(Args, len(values))
	for i, value := range values {
		args[i].Number = value
	}
	return args
}

// required returns how many arguments the action cannot do without.
func (a *Action) required() int {
	if first := slices.IndexFunc(a.Params, func(p Param) bool { return p.Optional }); first >= 0 {
		return first
	}
	return len(a.Params)
}

// Usage names the action's arguments, such as "TARGET X Y Z" or "[TAKE]".
func (a *Action) Usage() string {
	names := make([]string, len(a.Params))
	for i, param := range a.Params {
		names[i] = strings.ToUpper(param.Name)
		if param.Optional {
			names[i] = "[" + names[i] + "]"
		}
	}
	return strings.Join(names, " ")
}

func (a *Action) check(args Args) error {
	if len(a.Params) == 0 && len(args) > 0 {
		return fmt.Errorf("%s takes no argument", a.Name)
	}
	if len(args) < a.required() || len(args) > len(a.Params) {
		return fmt.Errorf("%s takes %s, and was given %d", a.Name, a.Usage(), len(args))
	}
	for i, arg := range args {
		if err := a.Params[i].check(arg); err != nil {
			return err
		}
	}
	return nil
}

func (p Param) check(arg Arg) error {
	switch {
	case arg.Name != "" && p.Choice:
		return nil
	case arg.Name != "":
		return setting.Errorf(p.Name, "%.40q is not a number", arg.Name)
	case p.Whole && p.Range.Contains(arg.Number) && arg.Number != math.Trunc(arg.Number):
		return setting.Errorf(p.Name, "use a whole number")
	}
	return p.Range.Check(p.Name, arg.Number)
}

// choose returns the index of the name that an argument means: that name, or else that name in other letter case,
// or else the one with that number, from 1. Only the first numbered names have a number.
func (arg Arg) choose(what string, names []string, numbered int) (int, error) {
	if arg.Name == "" {
		return chooseNumber(what, arg.Number, numbered)
	}
	exact := func(a, b string) bool { return a == b }
	wanted := norm.NFC.String(arg.Name) // an accent may be part of its letter, or follow it as in macOS's file names
	for _, same := range []func(a, b string) bool{exact, strings.EqualFold} {
		meant := func(name string) bool { return same(norm.NFC.String(name), wanted) }
		first := slices.IndexFunc(names, meant)
		if first >= 0 && slices.ContainsFunc(names[first+1:], meant) {
			return 0, fmt.Errorf("more than one %s is named %.40q; use its number", what, arg.Name)
		}
		if first >= 0 {
			return first, nil
		}
	}
	if number, err := setting.ParseNumber(arg.Name); err == nil {
		return chooseNumber(what, number, numbered)
	}
	return 0, fmt.Errorf("the show has no %s named %.40q", what, arg.Name)
}

func chooseNumber(what string, number float64, count int) (int, error) {
	if number < 1 || number > float64(count) || number != math.Trunc(number) {
		return 0, fmt.Errorf("there is no %s %s; the show lists %d", what, setting.Format(number), count)
	}
	return int(number) - 1, nil
}
