package input

import "strings"

// Action is something that a key or a button does.
type Action int

// Actions that last while their control is held.
const (
	climb Action = iota
	sink
	yawLeft
	yawRight
	forward
	back
	left
	right
	zoomOut
	zoomIn
	tiltUp
	tiltDown
	heldActions
)

// Actions that happen once for each press.
const (
	Stop Action = iota + heldActions
	Home
	NextMode
	GearDown
	GearUp
	NextMount
	ToggleLook
	SetLookAt
	StorePosition
	PreviousPosition
	NextPosition
	NextView
	ToggleInset
	ToggleStrip
	ToggleFullscreen
	ToggleHelp
	Quit
	Record
	PlayPause
	TakeOver
	DropWaypoint
	NextDrone
	NextFormation
)

// Held reports whether the action lasts while its control is held.
func (a Action) Held() bool { return a < heldActions }

// Binding is the key and the button of an action.
type Binding struct {
	Action  Action
	Label   string
	Key     Key
	Button  Button
	Shifted bool // the button counts while Share is held
}

var bindings = []Binding{
	{climb, "Climb", "W", NoButton, false},
	{sink, "Sink", "S", NoButton, false},
	{yawLeft, "Turn left", "A", NoButton, false},
	{yawRight, "Turn right", "D", NoButton, false},
	{forward, "Forward", "ArrowUp", NoButton, false},
	{back, "Back", "ArrowDown", NoButton, false},
	{left, "Left", "ArrowLeft", NoButton, false},
	{right, "Right", "ArrowRight", NoButton, false},
	{Stop, "Stop and hover", "Space", Cross, false},
	{Home, "Go home", "R", Options, false},
	{NextMode, "Next flight mode", "M", Square, false},
	{GearDown, "Slower gear", "Minus", L1, false},
	{GearUp, "Faster gear", "Equal", R1, false},
	{zoomOut, "Zoom out", "Q", L2, false},
	{zoomIn, "Zoom in", "E", R2, false},
	{tiltUp, "Tilt camera up", "T", Up, false},
	{tiltDown, "Tilt camera down", "G", Down, false},
	{NextMount, "Next camera mount", "C", Square, true},
	{ToggleLook, "Look-at on or off", "L", Circle, false},
	{SetLookAt, "Look at what is ahead", "K", Circle, true},
	{StorePosition, "Store this position", "P", Right, true},
	{PreviousPosition, "Previous position", "Comma", Left, false},
	{NextPosition, "Next position", "Period", Right, false},
	{Record, "Record, or punch in", "F9", Options, true},
	{PlayPause, "Play or pause", "Enter", R3, false},
	{TakeOver, "Take over from a take", "O", L3, false},
	{DropWaypoint, "Drop a waypoint", "N", Up, true},
	{NextDrone, "Next drone", "Tab", R1, true},
	{NextFormation, "Next formation", "F", L1, true},
	{NextView, "Next view", "V", Triangle, false},
	{ToggleInset, "Camera inset", "I", Triangle, true},
	{ToggleStrip, "Always-on-top strip", "B", Left, true},
	{ToggleFullscreen, "Full screen", "F11", NoButton, false},
	{ToggleHelp, "Help", "F1", NoButton, false},
	{Quit, "Quit", "Escape", NoButton, false},
}

// Bindings returns the usual keys and buttons.
func Bindings() []Binding { return append([]Binding(nil), bindings...) }

// KeyLabel returns the key as it is printed on a US keyboard.
func (b Binding) KeyLabel() string {
	return strings.NewReplacer(
		"ArrowUp", "↑", "ArrowDown", "↓", "ArrowLeft", "←", "ArrowRight", "→",
		"Minus", "-", "Equal", "=", "Comma", ",", "Period", ".", "Escape", "Esc",
		"BracketLeft", "[", "BracketRight", "]", "Semicolon", ";", "Quote", "'", "Slash", "/", "Digit", "",
	).Replace(string(b.Key))
}

// PadLabel returns the buttons to press, or nothing.
func (b Binding) PadLabel() string {
	if b.Shifted {
		return Share.String() + " + " + b.Button.String()
	}
	return b.Button.String()
}

// answers reports whether the binding's button counts now. Stop always does.
func (b Binding) answers(shift bool) bool {
	return b.Button != NoButton && (b.Shifted == shift || b.Action == Stop)
}
