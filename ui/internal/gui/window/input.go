package window

import (
	"io/fs"

	system "github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// inputReader reads the mouse, the keyboard and what the system adds to them for text.
type inputReader struct {
	clipboard   clipboard
	inputMethod *inputMethod
}

func newInputReader() *inputReader {
	return &inputReader{
		clipboard:   clipboard{read: system.ReadAll, write: system.WriteAll},
		inputMethod: newInputMethod(),
	}
}

// read returns the input of this tick. A desktop reports a touchscreen as a mouse.
func (r *inputReader) read(scale float64) widget.Input {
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
	r.inputMethod.deliver(&in)
	r.clipboard.deliver(&in)
	return in
}

// serve does what the widgets have asked for at this tick.
func (r *inputReader) serve(requests widget.Requests, scale float64) {
	r.clipboard.serve(requests)
	r.inputMethod.follow(requests.Caret, scale)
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
