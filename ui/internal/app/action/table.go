package action

import (
	"slices"
	"strings"

	"drone-sim/input"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
)

// The names that code asks for. The others are only in the table.
const (
	Stop          Name = "stop"
	Home          Name = "home"
	NextMode      Name = "next-mode"
	LookAhead     Name = "look-ahead"
	StorePosition Name = "store-position"
	Recall        Name = "position"
	Record        Name = "record"
	PlayPause     Name = "play-pause"
	Play          Name = "play"
	Pause         Name = "pause"
	Rewind        Name = "rewind"
	Load          Name = "load"
	Loop          Name = "loop"
	Scrub         Name = "scrub"
	Seek          Name = "seek"
	SetKey        Name = "set-key"
	Cut           Name = "cut"
	PreviousKey   Name = "previous-key"
	NextKey       Name = "next-key"
	TapTempo      Name = "tap-tempo"
	NextDrone     Name = "next-drone"
	OutputOn      Name = "output-on"
	OutputOff     Name = "output-off"
	Undo          Name = "undo"
	Redo          Name = "redo"
	New           Name = "new"
	Open          Name = "open"
	Save          Name = "save"
	SaveAs        Name = "save-as"
	NextView      Name = "next-view"
	ToggleInset   Name = "inset"
	ToggleHelp    Name = "help"
	Escape        Name = "escape"
)

// The numbers that actions take.
var (
	takeNumber = Param{Name: "take", Range: setting.Range{Max: 255}, Whole: true}
	onOrOff    = Param{Name: "on", Range: setting.Range{Max: 1}, Whole: true}
	seconds    = Param{Name: "time", Range: setting.Range{Max: take.Longest, Unit: "s"}}
	share      = Param{Name: "share", Range: setting.Range{Max: 1}}
	position   = Param{Name: "position", Range: setting.Range{Min: 1, Max: 200}, Whole: true}
)

// table has every action, in the order of the help.
var table = numbered(slices.Concat(heldActions(), []Action{
	{Name: Stop, Binding: usual(input.Stop), do: stop},
	{Name: Home, Binding: usual(input.Home), do: goHome},
	{Name: NextMode, Binding: usual(input.NextMode), do: nextMode},
	{Name: "gear-down", Binding: usual(input.GearDown), do: shift(-1)},
	{Name: "gear-up", Binding: usual(input.GearUp), do: shift(1)},
	{Name: "next-mount", Binding: usual(input.NextMount), do: nextMount},
	{Name: "look", Binding: usual(input.ToggleLook), do: toggleLook},
	{Name: LookAhead, Binding: usual(input.SetLookAt), do: lookAhead},
	{Name: StorePosition, Binding: usual(input.StorePosition), do: storePosition},
	{Name: "previous-position", Binding: usual(input.PreviousPosition), do: previousPosition},
	{Name: "next-position", Binding: usual(input.NextPosition), do: nextPosition},
	{Name: Recall, Binding: unbound("Glide to a position"), Params: []Param{position}, do: recall},
	{Name: NextDrone, Binding: usual(input.NextDrone), do: nextDrone},
	{Name: "next-formation", Binding: usual(input.NextFormation), do: nextFormation},

	{Name: Record, Binding: usual(input.Record), do: toggleRecording},
	{Name: PlayPause, Binding: usual(input.PlayPause), do: playPause},
	{Name: "take-over", Binding: usual(input.TakeOver), do: takeOver},
	{Name: SetKey, Binding: relabelled(input.DropWaypoint, "Set a key"), do: setKey},
	{Name: Cut, Binding: bound("Cut to a new shot", "X", input.NoButton), do: cut},
	{Name: PreviousKey, Binding: bound("Previous key", "BracketLeft", input.L3), do: previousKey},
	{Name: NextKey, Binding: bound("Next key", "BracketRight", input.R3), do: nextKey},
	{Name: "retime", Binding: bound("Retime evenly", "Y", input.NoButton), do: retime},
	{Name: "scrub-back", Binding: bound("Scrub back", "H", input.L2), hold: shuttle(-1)},
	{Name: "scrub-forward", Binding: bound("Scrub forward", "J", input.R2), hold: shuttle(1)},
	{Name: TapTempo, Binding: bound("Tap the tempo", "U", input.NoButton), do: tapTempo},
	{Name: Play, Binding: unbound("Play"), do: play},
	{Name: Pause, Binding: unbound("Pause"), do: pause},
	{Name: Rewind, Binding: unbound("Back to the in point"), do: rewind},
	{Name: Load, Binding: unbound("Load from the show's list"), Params: []Param{takeNumber}, do: load},
	{Name: Loop, Binding: unbound("Loop"), Params: []Param{onOrOff}, do: loop},
	{Name: Seek, Binding: unbound("Move the playhead"), Params: []Param{seconds}, do: seek},
	{Name: Scrub, Binding: unbound("Scrub"), Params: []Param{share}, do: scrub},

	{Name: OutputOn, Binding: unbound("Switch the output on"), do: outputOn},
	{Name: OutputOff, Binding: unbound("Switch the output off"), Lock: Asks, do: outputOff},

	{Name: Undo, Binding: bound("Undo", "", input.Down), Shortcut: "z", do: undo},
	{Name: Redo, Binding: unbound("Redo"), Shortcut: "Zy", do: redo},
	{Name: New, Binding: unbound("New"), Shortcut: "n", Lock: Refused, Window: true, do: inWindow(Window.NewShow)},
	{Name: Open, Binding: unbound("Open…"), Shortcut: "o", Lock: Refused, Window: true, do: inWindow(Window.OpenShow)},
	{Name: Save, Binding: unbound("Save"), Shortcut: "s", Window: true, do: inWindow(Window.Save)},
	{Name: SaveAs, Binding: unbound("Save as…"), Shortcut: "S", Window: true, do: inWindow(Window.SaveAs)},

	{Name: NextView, Binding: usual(input.NextView), Window: true, do: inWindow(Window.NextView)},
	{Name: ToggleInset, Binding: usual(input.ToggleInset), Window: true, do: inWindow(Window.ToggleInset)},
	{Name: "strip", Binding: usual(input.ToggleStrip), Window: true, do: inWindow(Window.ToggleStrip)},
	{Name: "full-screen", Binding: usual(input.ToggleFullscreen), Window: true, do: inWindow(Window.ToggleFullscreen)},
	{Name: ToggleHelp, Binding: usual(input.ToggleHelp), Window: true, Modal: true, do: inWindow(Window.ToggleHelp)},
	{Name: Escape, Binding: usual(input.Quit), Window: true, Modal: true, do: inWindow(Window.Escape)},
}, timelineActions()))

// usual returns the label, the key and the button that a pilot has for an action unless it is told otherwise.
func usual(a input.Action) input.Binding {
	all := input.Bindings()
	return all[slices.IndexFunc(all, func(b input.Binding) bool { return b.Action == a })]
}

// unnumbered marks an action that the pilot does not know by itself.
const unnumbered input.Action = -1

func unbound(label string) input.Binding {
	return input.Binding{Action: unnumbered, Label: label, Button: input.NoButton}
}

// bound returns the binding of an action that has a key, and a button with Share.
func bound(label string, key input.Key, button input.Button) input.Binding {
	return input.Binding{Action: unnumbered, Label: label, Key: key, Button: button, Shifted: button != input.NoButton}
}

func relabelled(a input.Action, label string) input.Binding {
	b := usual(a)
	b.Label = label
	return b
}

// heldActions returns those that move a stick or the lens while their control is held. The pilot carries them out.
func heldActions() (held []Action) {
	for _, b := range input.Bindings() {
		if b.Action.Held() {
			name := strings.ReplaceAll(strings.ToLower(b.Label), " ", "-")
			held = append(held, Action{Name: Name(name), Binding: b})
		}
	}
	return held
}

// numbered gives each action a number by which the pilot can report it.
func numbered(actions []Action) []Action {
	for i := range actions {
		if actions[i].Action == unnumbered {
			actions[i].Action = input.NextFormation + 1 + input.Action(i)
		}
	}
	return actions
}

func inWindow(do func(Window)) func(*Runner, Args) error {
	return func(r *Runner, _ Args) error {
		do(r.Window)
		return nil
	}
}
