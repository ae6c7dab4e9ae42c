// Package device reads gamepads and the keyboard through Ebitengine. Call it from a game's Update.
package device

import (
	"fmt"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"drone-sim/input"
	"drone-sim/sim/geom"
)

// LoadLayouts adds the gamepad layouts in SDL_GAMECONTROLLERCONFIG to the built-in ones.
func LoadLayouts() error {
	const variable = "SDL_GAMECONTROLLERCONFIG"
	if layouts := os.Getenv(variable); layouts != "" {
		if _, err := ebiten.UpdateStandardGamepadLayoutMappings(layouts); err != nil {
			return fmt.Errorf("%s is ignored: %w", variable, err)
		}
	}
	return nil
}

// Pads returns the connected devices.
func Pads() []input.Pad {
	var pads []input.Pad
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		pad := input.Pad{
			Device:     input.Device{Slot: int(id), GUID: ebiten.GamepadSDLID(id)},
			Name:       ebiten.GamepadName(id),
			RawButtons: ebiten.GamepadButtonCount(id),
			Standard:   ebiten.IsStandardGamepadLayoutAvailable(id),
		}
		for axis := range ebiten.GamepadAxisCount(id) {
			pad.Axes = append(pad.Axes, ebiten.GamepadAxisValue(id, axis))
		}
		if pad.Standard {
			readStandard(id, &pad)
		}
		pads = append(pads, pad)
	}
	return pads
}

func readStandard(id ebiten.GamepadID, pad *input.Pad) {
	stick := func(across, down ebiten.StandardGamepadAxis) input.Stick {
		return input.Stick{
			X: ebiten.StandardGamepadAxisValue(id, across),
			Y: -ebiten.StandardGamepadAxisValue(id, down),
		}
	}
	pad.Sticks = [2]input.Stick{
		stick(ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical),
		stick(ebiten.StandardGamepadAxisRightStickHorizontal, ebiten.StandardGamepadAxisRightStickVertical),
	}
	for b := range pad.Buttons {
		button := ebiten.StandardGamepadButton(b)
		pad.Buttons[b] = ebiten.StandardGamepadButtonValue(id, button)
		if pad.Buttons[b] == 0 && ebiten.IsStandardGamepadButtonPressed(id, button) {
			pad.Buttons[b] = 1
		}
	}
}

// Keys returns the keys that are held, or were tapped since the last tick. It returns none during a
// shortcut of the system's, so that Alt+Tab or Ctrl+R does not fly the drone.
func Keys() []input.Key {
	if ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyAlt) || ebiten.IsKeyPressed(ebiten.KeyMeta) {
		return nil
	}
	var keys []input.Key
	for _, key := range inpututil.AppendJustPressedKeys(inpututil.AppendPressedKeys(nil)) {
		keys = append(keys, input.Key(key.String()))
	}
	return keys
}

// Rumble shakes a pad, if it can shake, for an impact at a speed in m/s.
func Rumble(d input.Device, speed float64) {
	const hardest = 8 // m/s
	strength := geom.Clamp(speed/hardest, 0.25, 1)
	ebiten.VibrateGamepad(ebiten.GamepadID(d.Slot), &ebiten.VibrateGamepadOptions{
		Duration: 180 * time.Millisecond, StrongMagnitude: strength, WeakMagnitude: strength,
	})
}
