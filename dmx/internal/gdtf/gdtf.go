// Package gdtf writes a fixture type in the General Device Type Format 1.2.
package gdtf

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
)

const version = "1.2"

// Manufacturer is the maker that every fixture names.
const Manufacturer = "drone-sim"

// Camera is the name of the innermost geometry. At rest it faces -Y, toward the audience.
const Camera = "Camera"

// Fixture is a camera at the end of a chain of axes.
type Fixture struct {
	Name, Description string
	Axes              []string // the names of the geometries that carry the camera, outermost first
	Channels          []Channel
}

// Attribute is what a channel controls.
type Attribute struct {
	Name    string `xml:",attr"`
	Pretty  string `xml:",attr"`
	Feature string `xml:",attr"` // Group.Feature
	Unit    string `xml:"PhysicalUnit,attr"`
}

// Channel is one value. The channels of a fixture follow each other with no gap.
type Channel struct {
	Attribute
	Label, Geometry string
	Bytes, Default  int
	From, To        float64 // the physical values at the lowest and the highest word
}

// Zip returns the .gdtf file. The same fixture gives the same bytes.
func (f Fixture) Zip() ([]byte, error) { return f.document().zip() }

func (d document) zip() ([]byte, error) {
	description, err := xml.MarshalIndent(d, "", "  ")
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	entry, err := archive.CreateHeader(&zip.FileHeader{
		Name: "description.xml", Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC),
	})
	if err == nil {
		_, err = fmt.Fprintf(entry, "%s%s\n", xml.Header, description)
	}
	if err == nil {
		err = archive.Close()
	}
	return file.Bytes(), err
}

func (f Fixture) document() document {
	t := newFixtureType(f.Name, f.Description, f.Axes[0], fmt.Sprint(f))
	inner := &t.Geometry
	for _, axis := range f.Axes[1:] {
		inner.Axis = &geometry{Name: axis}
		inner = inner.Axis
	}
	inner.Camera = &geometry{Name: Camera, Position: "{-1,0,0,0}{0,-1,0,0}{0,0,1,0}{0,0,0,1}"}
	for _, c := range f.Channels {
		t.add(c)
	}
	return document{Version: version, Type: t}
}

// newFixtureType returns one with no channels. Its ID follows from its content, so a changed fixture gets another.
func newFixtureType(title, description, body, content string) fixtureType {
	return fixtureType{
		Name: name(title, "drone"), ShortName: name(title, "drone"), LongName: title,
		Manufacturer: Manufacturer, Description: description,
		ID:       strings.ToUpper(uuid.NewSHA1(uuid.NameSpaceOID, []byte(content)).String()),
		Geometry: geometry{Name: body},
		Mode:     mode{Name: "Default", Geometry: body},
	}
}

// add puts a channel in the next free slots. What it returns may be changed until the next call.
func (t *fixtureType) add(c Channel) *logical {
	t.define(c.Attribute)
	var offsets []string
	for range c.Bytes {
		t.slots++
		offsets = append(offsets, strconv.Itoa(t.slots))
	}
	function := function{
		Name: name(c.Label, c.Name), Attribute: c.Name, DMXFrom: "0/1",
		Default: fmt.Sprintf("%d/%d", c.Default, c.Bytes),
		From:    decimal(c.From), To: decimal(c.To),
	}
	t.Mode.Channels = append(t.Mode.Channels, channel{
		Break: 1, Offset: strings.Join(offsets, ","), Geometry: c.Geometry,
		Initial: fmt.Sprintf("%s_%s.%s.%s", c.Geometry, c.Name, c.Name, function.Name),
		Logical: logical{Attribute: c.Name, Function: function},
	})
	return &t.Mode.Channels[len(t.Mode.Channels)-1].Logical
}

// define adds an attribute, and its feature and that feature's group where they are new.
func (t *fixtureType) define(a Attribute) {
	t.Attributes = append(t.Attributes, a)
	groupName, featureName, _ := strings.Cut(a.Feature, ".")
	i := slices.IndexFunc(t.Groups, func(g group) bool { return g.Name == groupName })
	if i < 0 {
		i = len(t.Groups)
		t.Groups = append(t.Groups, group{Name: groupName, Pretty: groupName})
	}
	if !slices.Contains(t.Groups[i].Features, feature{featureName}) {
		t.Groups[i].Features = append(t.Groups[i].Features, feature{featureName})
	}
}

var unfit = regexp.MustCompile(`[^\w ()+-]+`)

// name keeps the characters that the format allows in a name, or else returns a fallback.
func name(text, fallback string) string {
	text = strings.TrimSpace(unfit.ReplaceAllString(text, " "))
	if text != "" {
		return text
	}
	return fallback
}

func decimal(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 32) }
