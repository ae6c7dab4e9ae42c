package action

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"drone-sim/dmx"
	"drone-sim/sim/setting"
)

// Prefix is the start of every OSC address. The action's name follows it.
const Prefix = "/drone-sim/"

var (
	errPrefix  = errors.New("an address must start with " + Prefix)
	errUnknown = errors.New("no action has that address")
	errInside  = errors.New("that action cannot come from outside")
	errNoName  = errors.New("an argument is an empty text")
)

// call is an OSC message, read as a row of the table.
type call struct {
	message  dmx.OSCMessage
	action   *Action
	args     Args
	released bool // it is only a button that was let go
	bare     bool // its one argument is a choice that a button could have sent
}

// readCall needs no session, so junk is refused without the session's lock.
func readCall(message dmx.OSCMessage) (c call, err error) {
	c.message = message
	if message.Fault != nil {
		return c, message.Fault
	}
	path, ours := strings.CutPrefix(message.Address, Prefix)
	if !ours {
		return c, errPrefix
	}
	name, first, _ := strings.Cut(path, "/")
	c.action = Find(Name(strings.ToLower(name)))
	switch {
	case c.action == nil:
		return c, errUnknown
	case c.action.Outside == Never:
		return c, errInside
	}
	if err := c.readArgs(first); err != nil || c.released {
		return c, err
	}
	return c, c.action.check(c.args)
}

// readArgs takes the first argument from the address, if it has one. A button sends 1 and then 0. That is no argument
// where the address says everything, and the 0 is never a choice.
func (c *call) readArgs(first string) error {
	params := c.action.Params
	if first != "" {
		c.add(Arg{Name: first})
	}
	inAddress := len(c.args)
	for _, argument := range c.message.Arguments {
		if argument.IsText && argument.Text == "" {
			return errNoName
		}
		c.add(Arg{Number: argument.Number, Name: argument.Text})
	}
	if len(c.message.Arguments) != 1 {
		return nil
	}
	value := c.args[inAddress].asNumber()
	switch {
	case value.Name != "" || math.IsNaN(value.Number):
	case inAddress == len(params):
		c.args = c.args[:inAddress]
		c.released = value.Number == 0
	case len(params) == 1 && params[0].Choice:
		c.released = value.Number == 0
		c.bare = value.Number == 1
	}
	return nil
}

// add reads a text as a number, unless it may be a name.
func (c *call) add(arg Arg) {
	index := len(c.args)
	if mayBeName := index < len(c.action.Params) && c.action.Params[index].Choice; !mayBeName {
		arg = arg.asNumber()
	}
	c.args = append(c.args, arg)
}

// asNumber returns the number that a text spells, and anything else as it is.
func (arg Arg) asNumber() Arg {
	if arg.Name == "" {
		return arg
	}
	if number, err := setting.ParseNumber(arg.Name); err == nil {
		return Arg{Number: number}
	}
	return arg
}

// describe writes a message on one short line, whatever bytes it holds.
func describe(message dmx.OSCMessage) string {
	const mostArguments = 6
	if message.Fault != nil {
		return "a packet from " + message.From.String()
	}
	address := fmt.Sprintf("%.60q", message.Address)
	words := []string{address[1 : len(address)-1]}
	for i, argument := range message.Arguments {
		if i == mostArguments {
			words = append(words, "…")
			break
		}
		if argument.IsText {
			words = append(words, fmt.Sprintf("%.40q", argument.Text))
		} else {
			words = append(words, strconv.FormatFloat(argument.Number, 'g', 6, 64))
		}
	}
	return strings.Join(words, " ") + " from " + message.From.String()
}
