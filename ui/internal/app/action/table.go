package action

import (
	"slices"
	"strings"
	"time"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/flight"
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

var limits = sim.SettingLimits()

// The arguments that actions take.
var (
	takeChoice = Param{Name: "take", Range: setting.Range{Max: 255}, Whole: true, Choice: true}
	takeIfAny  = Param{Name: "take", Range: takeChoice.Range, Whole: true, Choice: true, Optional: true}
	position   = Param{Name: "position", Range: setting.Range{Min: 1, Max: 200}, Whole: true, Choice: true}
	target     = Param{Name: "target", Range: setting.Range{Min: 1, Max: 1000}, Whole: true, Choice: true}
	onOrOff    = Param{Name: "on", Range: setting.Range{Max: 1}, Whole: true}
	seconds    = Param{Name: "seconds", Range: setting.Range{Max: take.Longest, Unit: "s"}}
	share      = Param{Name: "share", Range: setting.Range{Max: 1}}
	fov        = Param{Name: "degrees", Range: limits.FOV}
	elevation  = Param{Name: "degrees", Range: limits.Tilt}

	targetAndPlace = append([]Param{target}, each(limits.Place, "x", "y", "z")...)
	travel         = each(setting.Range{Min: -1, Max: 1}, "travel")
	fourSticks     = each(travel[0].Range, "yaw", "throttle", "roll", "pitch")
)

func each(span setting.Range, names ...string) (params []Param) {
	for _, name := range names {
		params = append(params, Param{Name: name, Range: span})
	}
	return params
}

// fileInterval keeps a flood from filling the disk with takes.
const fileInterval = time.Second

// table has every action, in the order of the help.
var table = numbered(slices.Concat(heldActions(), []Action{
	{Name: Stop, Binding: usual(input.Stop), Outside: Urgent, do: stop},
	{Name: Home, Binding: usual(input.Home), Outside: Cue, do: goHome},
	{Name: NextMode, Binding: usual(input.NextMode), do: nextMode},
	{Name: "gear-down", Binding: usual(input.GearDown), Outside: Cue, do: shift(-1)},
	{Name: "gear-up", Binding: usual(input.GearUp), Outside: Cue, do: shift(1)},
	{Name: "next-mount", Binding: usual(input.NextMount), do: nextMount},
	{Name: "look", Binding: usual(input.ToggleLook), Outside: Cue, do: toggleLook},
	{Name: LookAhead, Binding: usual(input.SetLookAt), do: lookAhead},
	{Name: StorePosition, Binding: usual(input.StorePosition), do: storePosition},
	{Name: "previous-position", Binding: usual(input.PreviousPosition), Outside: Cue, do: previousPosition},
	{Name: "next-position", Binding: usual(input.NextPosition), Outside: Cue, do: nextPosition},
	{Name: Recall, Binding: unbound("Glide to a position"), Params: []Param{position}, Outside: Cue, do: recall},
	{Name: NextDrone, Binding: usual(input.NextDrone), Outside: Cue, do: nextDrone},
	{Name: "next-formation", Binding: usual(input.NextFormation), do: nextFormation},

	{Name: "sticks", Binding: unbound("Hold the sticks"), Params: fourSticks, Outside: Level, do: pushSticks},
	{Name: "yaw", Binding: unbound("Hold the yaw stick"), Params: travel, Outside: Level, do: push(flight.Yaw)},
	{Name: "throttle", Binding: unbound("Hold the throttle"), Params: travel, Outside: Level, do: push(flight.Throttle)},
	{Name: "roll", Binding: unbound("Hold the roll stick"), Params: travel, Outside: Level, do: push(flight.Roll)},
	{Name: "pitch", Binding: unbound("Hold the pitch stick"), Params: travel, Outside: Level, do: push(flight.Pitch)},
	{Name: "zoom", Binding: unbound("Set the field of view"), Params: []Param{fov}, Outside: Level, do: zoom},
	{Name: "tilt", Binding: unbound("Set the tilt"), Params: []Param{elevation}, Outside: Level, do: tilt},
	{Name: "target", Binding: unbound("Look at a target"), Params: []Param{target}, Outside: Cue, do: lookAtTarget},
	{Name: "look-off", Binding: unbound("Switch look-at off"), Outside: Cue, do: lookOff},
	{Name: "move-target", Binding: unbound("Move a target"), Params: targetAndPlace, Outside: Level, do: moveTarget},

	{Name: Record, Binding: usual(input.Record), Outside: Cue, Interval: fileInterval, do: toggleRecording},
	{Name: "record-start", Binding: unbound("Start recording"), Outside: Cue, Interval: fileInterval, do: startRecording},
	{Name: "record-stop", Binding: unbound("Stop recording"), Outside: Cue, do: stopRecording},
	{Name: PlayPause, Binding: usual(input.PlayPause), Outside: Cue, do: playPause},
	{Name: "take-over", Binding: usual(input.TakeOver), Outside: Cue, do: takeOver},
	{Name: SetKey, Binding: relabelled(input.DropWaypoint, "Set a key"), do: setKey},
	{Name: Cut, Binding: bound("Cut to a new shot", "X", input.NoButton), do: cut},
	{Name: PreviousKey, Binding: bound("Previous key", "BracketLeft", input.L3), do: previousKey},
	{Name: NextKey, Binding: bound("Next key", "BracketRight", input.R3), do: nextKey},
	{Name: "retime", Binding: bound("Retime evenly", "Y", input.NoButton), do: retime},
	{Name: "scrub-back", Binding: bound("Scrub back", "H", input.L2), hold: shuttle(-1)},
	{Name: "scrub-forward", Binding: bound("Scrub forward", "J", input.R2), hold: shuttle(1)},
	{Name: TapTempo, Binding: bound("Tap the tempo", "U", input.NoButton), do: tapTempo},
	{Name: Play, Binding: unbound("Play"), Params: []Param{takeIfAny}, Outside: Cue, do: play},
	{Name: "resume", Binding: unbound("Play from the playhead"), Outside: Cue, do: play},
	{Name: Pause, Binding: unbound("Pause"), Outside: Urgent, do: pause},
	{Name: Rewind, Binding: unbound("Back to the in point"), Outside: Cue, do: rewind},
	{Name: Load, Binding: unbound("Load from the show's list"), Params: []Param{takeChoice}, Outside: Cue, do: load},
	{Name: Loop, Binding: unbound("Loop"), Params: []Param{onOrOff}, Outside: Cue, do: loop},
	{Name: Seek, Binding: unbound("Move the playhead"), Params: []Param{seconds}, Outside: Level, do: seek},
	{Name: Scrub, Binding: unbound("Scrub"), Params: []Param{share}, Outside: Level, do: scrub},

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
