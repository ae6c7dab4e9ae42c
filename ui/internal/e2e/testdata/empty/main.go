// Empty opens a window of drone-sim's size that draws nothing, and prints its frame rate.
package main

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

const warmUp, span = 2 * time.Second, 10 * time.Second

type game struct {
	start  time.Time
	frames int
}

func (g *game) Update() error {
	if time.Since(g.start) > warmUp+span {
		return ebiten.Termination
	}
	return nil
}

func (g *game) Draw(*ebiten.Image) {
	if time.Since(g.start) > warmUp {
		g.frames++
	}
}

func (*game) Layout(width, height int) (int, int) { return width, height }

func main() {
	g := &game{start: time.Now()}
	ebiten.SetWindowSize(1280, 720)
	if err := ebiten.RunGame(g); err != nil {
		panic(err)
	}
	fmt.Println(float64(g.frames) / span.Seconds())
}
