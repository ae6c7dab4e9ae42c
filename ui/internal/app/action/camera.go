package action

import (
	"fmt"
	"slices"

	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/flight"
	"drone-sim/ui/internal/app/show"
)

func pushSticks(r *Runner, args Args) error {
	for i, arg := range args {
		r.Flight.Push(flight.Stick(i), arg.Number)
	}
	return nil
}

func push(stick flight.Stick) func(*Runner, Args) error {
	return func(r *Runner, args Args) error {
		r.Flight.Push(stick, args[0].Number)
		return nil
	}
}

func zoom(r *Runner, args Args) error {
	return r.Flight.PushLens(flight.Lens{FOV: args[0].Number, Tilt: r.Flight.Lens().Tilt})
}

func tilt(r *Runner, args Args) error {
	return r.Flight.PushLens(flight.Lens{FOV: r.Flight.Lens().FOV, Tilt: args[0].Number})
}

func (r *Runner) chooseTarget(choice Arg) (index int, err error) {
	names := r.Document.Show().TargetNames()
	return choice.choose("target", names, len(names))
}

func lookAtTarget(r *Runner, args Args) error {
	index, err := r.chooseTarget(args[0])
	if err != nil {
		return err
	}
	name := r.Document.Show().Targets[index].Name
	return r.edit("Looking at "+name, func(s *show.Show) {
		s.Camera.Look = true
		s.Camera.Target = name
	})
}

func lookOff(r *Runner, _ Args) error {
	return r.edit("Look-at: off", func(s *show.Show) { s.Camera.Look = false })
}

// moveTarget moves a fixed one. Any other would lose what moves it.
func moveTarget(r *Runner, args Args) error {
	index, err := r.chooseTarget(args[0])
	if err != nil {
		return err
	}
	target := r.Document.Show().Targets[index]
	to := geom.XYZ{args[1].Number, args[2].Number, args[3].Number}.Round(3)
	if target.Position == nil {
		return fmt.Errorf("%q moves by itself; only a fixed target can be moved", target.Name)
	}
	if *target.Position == to {
		return nil
	}
	return r.Document.Amend("Move "+target.Name, false, func(s *show.Show) {
		s.Targets = slices.Clone(s.Targets)
		s.Targets[index].Position = &to
	})
}
