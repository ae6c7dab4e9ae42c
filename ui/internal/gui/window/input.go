package window

import (
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

var editingKeys = map[ebiten.Key]widget.Key{
	ebiten.KeyEnter: widget.Enter, ebiten.KeyNumpadEnter: widget.Enter, ebiten.KeyEscape: widget.Escape, ebiten.KeyTab: widget.Tab,
	ebiten.KeyBackspace: widget.Backspace, ebiten.KeyDelete: widget.Delete, ebiten.KeyHome: widget.Home, ebiten.KeyEnd: widget.End,
	ebiten.KeyArrowLeft: widget.Left, ebiten.KeyArrowRight: widget.Right,
}

// readInput returns the mouse and the keys that edit text. A desktop reports a touchscreen as a mouse.
func readInput(scale float64) widget.Input {
	x, y := ebiten.CursorPositionF()
	_, wheel := ebiten.Wheel()
	return widget.Input{
		Pointer: render.Point{X: x / scale, Y: y / scale},
		Pressed: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Down:    ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		Wheel:   wheel,
		Typed:   ebiten.AppendInputChars(nil),
		Keys:    readEditingKeys(),
	}
}

func readEditingKeys() (keys []widget.Key) {
	const delay, interval = 24, 2 // ticks before a held key repeats, and between repeats
	for physical, key := range editingKeys {
		held := inpututil.KeyPressDuration(physical)
		if !inpututil.IsKeyJustPressed(physical) && (held < delay || held%interval != 0) {
			continue
		}
		if key == widget.Tab && ebiten.IsKeyPressed(ebiten.KeyShift) {
			key = widget.BackTab
		}
		keys = append(keys, key)
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyA) && (ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)) {
		keys = append(keys, widget.SelectAll)
	}
	return keys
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
