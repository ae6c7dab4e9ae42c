package action

import (
	"fmt"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
)

// After returns the choice that follows one, and the first after the last.
func After[T comparable](choices []T, current T) T {
	return choices[(slices.Index(choices, current)+1)%len(choices)]
}

// edit changes the show, and says so in the words that name the step.
func (r *Runner) edit(name string, change func(*show.Show)) error {
	err := r.Document.Edit(name, change)
	if err == nil {
		r.Notices.Confirm("%s", name)
	}
	return err
}

func stop(r *Runner, _ Args) error {
	r.Transport.Yield(r.Flight.Selected())
	r.Flight.Stop()
	return nil
}

func goHome(r *Runner, _ Args) error {
	r.Flight.Home()
	return nil
}

func nextMode(r *Runner, _ Args) error {
	mode := After(sim.Modes(), r.Document.Show().Flight.Mode)
	return r.edit("Mode: "+string(mode), func(s *show.Show) { s.UseMode(mode) })
}

func shift(by int) func(*Runner, Args) error {
	return func(r *Runner, _ Args) error {
		err := r.Flight.Shift(by)
		r.Notices.Confirm("Gear ×%s", setting.Format(r.Flight.Gear()))
		return err
	}
}

func nextMount(r *Runner, _ Args) error {
	mount := After(sim.Mounts(), r.Document.Show().Camera.Mount)
	return r.edit("Camera mount: "+string(mount), func(s *show.Show) { s.Camera.Mount = mount })
}

func toggleLook(r *Runner, _ Args) error {
	if r.Document.Show().Camera.Look {
		return lookOff(r, nil)
	}
	return r.edit("Look-at: on", func(s *show.Show) { s.Camera.Look = true })
}

func lookAhead(r *Runner, _ Args) error {
	point := r.Flight.Ahead()
	return r.edit("Looking at "+text.Triple(point, 1)+" m", func(s *show.Show) {
		s.Camera.Look = true
		s.Camera.LookAt = point
		s.Camera.Target = ""
	})
}

func storePosition(r *Runner, _ Args) error {
	stored := r.Document.Show().Positions
	here := r.Flight.Here()
	namesake := func(p show.Position) bool { return p.Name == here.Name }
	for number := 1; here.Name == "" || slices.ContainsFunc(stored, namesake); number++ {
		here.Name = fmt.Sprint("Position ", number)
	}
	err := r.edit("Stored "+here.Name, func(s *show.Show) { s.Positions = append(s.Positions, here) })
	if err == nil {
		r.Flight.Stored(len(stored))
	}
	return err
}

func previousPosition(r *Runner, _ Args) error {
	r.Flight.Recall(max(r.Flight.Position(), 0) - 1)
	return nil
}

func nextPosition(r *Runner, _ Args) error {
	r.Flight.Recall(r.Flight.Position() + 1)
	return nil
}

func recall(r *Runner, args Args) error {
	var names []string
	for _, p := range r.Document.Show().Positions {
		names = append(names, p.Name)
	}
	index, err := args[0].choose("position", names, len(names))
	if err == nil {
		r.Flight.Recall(index)
	}
	return err
}

func nextDrone(r *Runner, _ Args) error {
	r.Flight.Select(r.Flight.Selected() + 1)
	r.Notices.Confirm("Flying %s", r.Flight.Drone().Name)
	return nil
}

func nextFormation(r *Runner, _ Args) error {
	formation := After(sim.Formations(), r.Document.Show().Fleet.Formation)
	return r.edit("Formation: "+string(formation), func(s *show.Show) { s.Fleet.Formation = formation })
}

// outputOn turns sACN on if the show has no protocol on.
func outputOn(r *Runner, _ Args) error {
	if !r.Document.Show().Output.AnyOn() {
		if err := r.Document.Edit("Send sACN", func(s *show.Show) { s.Output.SACN.On = true }); err != nil {
			return err
		}
	}
	r.Output.SetMuted(false)
	return nil
}

func outputOff(r *Runner, _ Args) error {
	r.Output.SetMuted(true)
	return nil
}

func undo(r *Runner, _ Args) error { return r.Editor.Showing(r.Document.Undo) }
func redo(r *Runner, _ Args) error { return r.Editor.Showing(r.Document.Redo) }
