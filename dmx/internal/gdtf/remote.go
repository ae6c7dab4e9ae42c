package gdtf

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Remote is a fixture that has only channels, and nothing to be seen.
type Remote struct {
	Name, Description string
	Controls          []Control
}

// Control is a channel of a [Remote]. With slots it snaps, since a fade would pass through those in between.
type Control struct {
	Channel
	Slots []Slot // in rising order
}

// Slot names the words from one up to the next slot's.
type Slot struct {
	Name string
	From int
}

// Zip returns the .gdtf file. The same remote gives the same bytes.
func (r Remote) Zip() ([]byte, error) {
	const body = "Body"
	t := newFixtureType(r.Name, r.Description, body, fmt.Sprint(r))
	t.Wheels = &wheels{}
	for _, c := range r.Controls {
		c.Geometry = body
		added := t.add(c.Channel)
		if len(c.Slots) > 0 {
			t.Wheels.All = append(t.Wheels.All, added.divide(c))
		}
	}
	return document{Version: version, Type: t}.zip()
}

// divide gives the channel a set for each slot, and returns the wheel that those point to. The schema allows only
// ASCII in the name of a set, but any script in that of a wheel's slot.
func (l *logical) divide(c Control) wheel {
	w := wheel{Name: l.Function.Name}
	l.Snap = "Yes"
	l.Function.Wheel = w.Name
	for i, slot := range c.Slots {
		w.Slots = append(w.Slots, wheelSlot{Name: withSpacesFor(unfitForSlot, slot.Name)})
		unaccented := accents.ReplaceAllString(norm.NFKD.String(slot.Name), "")
		l.Function.Sets = append(l.Function.Sets, channelSet{
			Name: withSpacesFor(unfit, unaccented), DMXFrom: fmt.Sprintf("%d/%d", slot.From, c.Bytes), Slot: i + 1,
		})
	}
	return w
}

var (
	// unfitForSlot matches controls, and the ASCII signs that the format forbids in a name.
	unfitForSlot = regexp.MustCompile(`[\p{Cc}!$&,.?\[\\\]^{|}~]`)
	accents      = regexp.MustCompile(`\p{Mn}`)
)

// withSpacesFor leaves no two spaces in a row, and none at an end.
func withSpacesFor(unwanted *regexp.Regexp, text string) string {
	return strings.Join(strings.Fields(unwanted.ReplaceAllString(text, " ")), " ")
}
