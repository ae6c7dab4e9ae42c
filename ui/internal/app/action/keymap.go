package action

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"drone-sim/input"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/store"
)

var keysFile = store.File[Keymap]{Name: "keys.toml", Title: "drone-sim keys and buttons"}

// Keymap is the keys and buttons that a person has changed. Its zero value has the usual ones.
type Keymap struct {
	Changes []Change `toml:"bindings,omitempty"`
}

// Change is the key and the button of one action. Either is empty for none.
type Change struct {
	Action Name   `toml:"action"`
	Key    string `toml:"key" comment:"by its place on a US keyboard"`
	Button string `toml:"button" comment:"by its PS4 name"`
	Share  bool   `toml:"share" comment:"the button counts while Share is held"`
}

// buttonName returns the PS4 name of a button, or nothing for none.
func buttonName(b input.Button) string {
	name, _, _ := strings.Cut(b.String(), "/")
	return name
}

func findButton(name string) input.Button {
	for b := input.Cross; b <= input.Right; b++ {
		if strings.EqualFold(buttonName(b), name) {
			return b
		}
	}
	return input.NoButton
}

// keyName matches the form that the name of every key has.
var keyName = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)

// Validate returns a [setting.Error] for the first value that is not accepted.
func (k Keymap) Validate() error {
	const most = 1000
	return setting.Each("bindings", k.Changes, most, func(c Change) error {
		button := findButton(c.Button)
		if c.Button != "" && (button == input.NoButton || button == input.Share) {
			return setting.Errorf("button", "%q is not a button that can be bound; use a PS4 name, such as Cross or L1", c.Button)
		}
		if c.Key != "" && !keyName.MatchString(c.Key) {
			return setting.Errorf("key", "%.63q is not the name of a key, such as J, Digit5 or ArrowUp", c.Key)
		}
		return setting.CheckName("key", c.Key)
	})
}

// Bindable reports whether a key or a button can do the action.
func (a *Action) Bindable() bool { return a.required() == 0 }

// Actions returns those that a key or a button can do, each with the key and the button that it has.
func (k Keymap) Actions() []Action {
	actions := slices.DeleteFunc(slices.Clone(table), func(a Action) bool { return !a.Bindable() })
	for i := range actions {
		actions[i].Binding = k.Binding(actions[i].Name)
	}
	return actions
}

// Binding returns the key and the button of an action of the table. A usual control yields to one that a person
// chose, so an action that is new in a release takes none away.
func (k Keymap) Binding(name Name) input.Binding {
	b := Find(name).Binding
	for _, change := range k.Changes {
		if input.Key(change.Key) == b.Key {
			b.Key = ""
		}
		if findButton(change.Button) == b.Button && change.Share == b.Shifted {
			b.Button = input.NoButton
			b.Shifted = false
		}
	}
	for _, change := range k.Changes {
		if change.Action == name {
			b.Key = input.Key(change.Key)
			b.Button = findButton(change.Button)
			b.Shifted = change.Share && b.Button != input.NoButton
		}
	}
	return b
}

func (k Keymap) bindings() (all []input.Binding) {
	for _, a := range k.Actions() {
		all = append(all, a.Binding)
	}
	return all
}

// with returns a keymap in which an action has a key and a button.
func (k Keymap) with(name Name, b input.Binding) Keymap {
	changes := slices.DeleteFunc(slices.Clone(k.Changes), func(c Change) bool { return c.Action == name })
	if b != Find(name).Binding {
		changes = append(changes, Change{name, string(b.Key), buttonName(b.Button), b.Shifted})
	}
	return Keymap{changes}
}

// BindKey gives an action a key, or none for an empty one. Any action that had the key loses it.
func (r *Runner) BindKey(name Name, key input.Key) {
	r.rebind(name, func(b *input.Binding) { b.Key = key }, func(other *input.Binding, _ Name) bool {
		if key == "" || other.Key != key {
			return false
		}
		other.Key = ""
		return true
	})
}

// BindButton gives an action a button, alone or with Share. Any action that had the button loses it.
func (r *Runner) BindButton(name Name, button input.Button, share bool) {
	set := func(b *input.Binding) {
		b.Button = button
		b.Shifted = share && button != input.NoButton
	}
	r.rebind(name, set, func(other *input.Binding, otherName Name) bool {
		always := name == Stop || otherName == Stop // which answers with or without Share
		if button == input.NoButton || other.Button != button || other.Shifted != share && !always {
			return false
		}
		other.Button = input.NoButton
		other.Shifted = false
		return true
	})
}

// rebind changes the binding of one action, and has takeAway clear the same control from each of the others.
func (r *Runner) rebind(name Name, set func(*input.Binding), takeAway func(*input.Binding, Name) bool) {
	keymap := r.Keymap
	for _, a := range r.Keymap.Actions() {
		if a.Name == name {
			set(&a.Binding)
			keymap = keymap.with(a.Name, a.Binding)
		} else if takeAway(&a.Binding, a.Name) {
			keymap = keymap.with(a.Name, a.Binding)
			r.Notices.Warn("“%s” had that control, and has lost it.", a.Label)
		}
	}
	r.SetKeymap(keymap)
}

// SetKeymap puts keys and buttons in force, and remembers them.
func (r *Runner) SetKeymap(k Keymap) {
	r.Keymap = k
	r.Flight.Pilot.Bindings = k.bindings()
	keysFile.Keep(r.Store, k)
}

// Pressed returns the action that the pilot has reported by its number.
func Pressed(number input.Action) *Action {
	return &table[slices.IndexFunc(table, func(a Action) bool { return a.Action == number })]
}

// ForShortcut returns the action of a lower-case letter that is pressed with Ctrl or Cmd, or nil.
func ForShortcut(letter rune, shift bool) *Action {
	if shift {
		letter = unicode.ToUpper(letter)
	}
	if i := slices.IndexFunc(table, func(a Action) bool { return strings.ContainsRune(a.Shortcut, letter) }); i >= 0 {
		return &table[i]
	}
	return nil
}

// ShortcutLabel returns the action's first shortcut with a name for Ctrl, such as "Ctrl+Shift+Z", or nothing.
func (a *Action) ShortcutLabel(command string) string {
	if a.Shortcut == "" {
		return ""
	}
	letter := rune(a.Shortcut[0])
	if unicode.IsUpper(letter) {
		command += "+Shift"
	}
	return fmt.Sprintf("%s+%c", command, unicode.ToUpper(letter))
}

// OnStick reports whether a pad's sticks do what the action does, so that it has no button at first.
func (a *Action) OnStick() bool { return a.Action.Held() && Find(a.Name).Button == input.NoButton }

// KeyText returns the action's key as it is printed, or else its shortcut.
func (a *Action) KeyText(command string) string {
	return cmp.Or(a.KeyLabel(), a.ShortcutLabel(command))
}
