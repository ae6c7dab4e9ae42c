package window

import (
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// readInput returns the mouse and the keyboard. A desktop reports a touchscreen as a mouse.
func readInput(scale float64) widget.Input {
	x, y := ebiten.CursorPositionF()
	_, wheel := ebiten.Wheel()
	in := widget.Input{
		Pointer:      render.Point{X: x / scale, Y: y / scale},
		Pressed:      inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Down:         ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		RightPressed: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight),
		Wheel:        wheel,
	}
	readKeyboard(&in)
	return in
}

// droppedFile returns the path of the first file that was dropped on the window, or nothing.
func droppedFile() string {
	if dropped := ebiten.DroppedFiles(); dropped != nil {
		if entries, _ := fs.ReadDir(dropped, "."); len(entries) > 0 {
			if file, ok := entries[0].(ebiten.AbsPather); ok {
				return file.AbsPath()
			}
		}
	}
	return ""
}
