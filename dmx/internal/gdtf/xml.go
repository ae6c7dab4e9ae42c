package gdtf

import "encoding/xml"

// The elements of description.xml, with their children in the order that the schema demands.

type document struct {
	XMLName xml.Name    `xml:"GDTF"`
	Version string      `xml:"DataVersion,attr"`
	Type    fixtureType `xml:"FixtureType"`
}

type fixtureType struct {
	Name         string      `xml:",attr"`
	ShortName    string      `xml:",attr"`
	LongName     string      `xml:",attr"`
	Manufacturer string      `xml:",attr"`
	Description  string      `xml:",attr"`
	ID           string      `xml:"FixtureTypeID,attr"`
	Groups       []group     `xml:"AttributeDefinitions>FeatureGroups>FeatureGroup"`
	Attributes   []Attribute `xml:"AttributeDefinitions>Attributes>Attribute"`
	Wheels       *wheels     `xml:"Wheels"`
	Geometry     geometry    `xml:"Geometries>Geometry"`
	Mode         mode        `xml:"DMXModes>DMXMode"`

	slots int // that its channels take so far
}

type group struct {
	Name     string    `xml:",attr"`
	Pretty   string    `xml:",attr"`
	Features []feature `xml:"Feature"`
}

type feature struct {
	Name string `xml:",attr"`
}

type wheels struct {
	All []wheel `xml:"Wheel"`
}

type wheel struct {
	Name  string      `xml:",attr"`
	Slots []wheelSlot `xml:"Slot"`
}

type wheelSlot struct {
	Name string `xml:",attr"`
}

type geometry struct {
	Name     string    `xml:",attr"`
	Position string    `xml:",attr,omitempty"`
	Axis     *geometry `xml:"Axis"`
	Camera   *geometry `xml:"MediaServerCamera"`
}

type mode struct {
	Name     string    `xml:",attr"`
	Geometry string    `xml:",attr"`
	Channels []channel `xml:"DMXChannels>DMXChannel"`
}

type channel struct {
	Break    int     `xml:"DMXBreak,attr"`
	Offset   string  `xml:",attr"`
	Geometry string  `xml:",attr"`
	Initial  string  `xml:"InitialFunction,attr"`
	Logical  logical `xml:"LogicalChannel"`
}

type logical struct {
	Attribute string   `xml:",attr"`
	Snap      string   `xml:",attr,omitempty"`
	Function  function `xml:"ChannelFunction"`
}

type function struct {
	Name      string       `xml:",attr"`
	Attribute string       `xml:",attr"`
	DMXFrom   string       `xml:",attr"`
	Default   string       `xml:",attr"`
	From      string       `xml:"PhysicalFrom,attr"`
	To        string       `xml:"PhysicalTo,attr"`
	Wheel     string       `xml:",attr,omitempty"`
	Sets      []channelSet `xml:"ChannelSet"`
}

type channelSet struct {
	Name    string `xml:",attr"`
	DMXFrom string `xml:",attr"`
	Slot    int    `xml:"WheelSlotIndex,attr"` // from 1
}
