//go:build !ebitenginevmguest && !probe

package window

import "drone-sim/ui/internal/gui/cockpit"

const virtual = false

// probe does nothing outside tests and measurements.
type probe struct{}

func (probe) update(*cockpit.Cockpit) (done func()) { return func() {} }
func (probe) draw() (done func())                   { return func() {} }
