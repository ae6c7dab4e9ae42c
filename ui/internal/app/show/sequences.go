package show

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"drone-sim/sim/scene"
	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
)

const maxSequences = 255

// Sequence returns the one with a name, or nil.
func (s *Show) Sequence(name string) *sequence.Sequence {
	if i := s.SequenceIndex(name); i >= 0 {
		return &s.Sequences[i]
	}
	return nil
}

// SequenceIndex returns the index of the one with a name, or -1.
func (s *Show) SequenceIndex(name string) int {
	return slices.IndexFunc(s.Sequences, func(q sequence.Sequence) bool { return q.Name == name })
}

// FreeSequenceName returns a stem, with a number after it if a sequence has that name.
func (s *Show) FreeSequenceName(stem string) string {
	name := stem
	for number := 2; s.Sequence(name) != nil; number++ {
		name = fmt.Sprint(stem, " ", number)
	}
	return name
}

// RenameSequence gives one another name, in the console's list too.
func (s *Show) RenameSequence(from, to string) {
	s.Sequence(from).Name = to
	s.Playback.Takes = Renamed(s.Playback.Takes, from, to)
}

// Setting returns what a sequence plays in, with the tracks of the show's targets.
func (s *Show) Setting(q *sequence.Sequence, tracks map[string]sequence.Track) sequence.Setting {
	return sequence.Setting{Tracks: tracks, Feel: s.Flight.Stage, Colour: s.Fleet.Badge(q.Drone - 1).Colour}
}

// CameraOf returns a reader of one of the show's sequences, which has a shot, in a scene.
func (s *Show) CameraOf(q *sequence.Sequence, in *scene.Scene) (*sequence.Camera, error) {
	tracks, err := sequence.Tracks(s.Targets, in)
	return sequence.NewCamera(q, s.Setting(q, tracks)), err
}

// Sample returns one of the show's sequences as a take of one drone.
func (s *Show) Sample(q *sequence.Sequence) (*take.Take, error) {
	if len(q.Shots) == 0 {
		return nil, setting.Errorf("sequences", "%q has no keys", q.Name)
	}
	built, err := s.BuildScene()
	if err != nil {
		return nil, err
	}
	camera, err := s.CameraOf(q, built)
	if err != nil {
		return nil, err
	}
	sampled := take.Sample(s.Fleet.Badge(q.Drone-1).Name, camera, 0, q.End())
	return sampled.WithTimecode(q.Timecode), nil
}

// Redesigns reports whether another show has other sequences, targets or trackers. The show lock forbids that,
// since a stray key would change what is playing.
func (s *Show) Redesigns(other *Show) bool {
	return !Equal(s.Sequences, other.Sequences) || !Equal(s.Targets, other.Targets) || s.Trackers != other.Trackers
}

// ValidateAfter is [Show.Validate] for an edit of a valid show. It is quick if that changed only sequences and targets.
func (s *Show) ValidateAfter(valid *Show) error {
	rest := *s
	rest.Sequences = valid.Sequences
	rest.Targets = valid.Targets
	if Equal(&rest, valid) {
		return s.validateSequences()
	}
	return s.Validate()
}

func (s *Show) validateSequences() error {
	if err := sequence.CheckTargets(s.Targets); err != nil {
		return err
	}
	named := map[string]bool{}
	keys := 0
	err := setting.Each("sequences", s.Sequences, maxSequences, func(q sequence.Sequence) error {
		if named[q.Name] {
			return setting.Errorf("name", "there are two sequences named %q", q.Name)
		}
		named[q.Name] = true
		for _, shot := range q.Shots {
			keys += len(shot.Keys)
		}
		switch {
		case IsFile(q.Name):
			return setting.Errorf("name", "%q could be taken for a file", q.Name)
		case keys > 2*sequence.MaxKeys:
			return setting.Errorf("shots", "a show holds at most %d keys", 2*sequence.MaxKeys)
		}
		return q.Validate(s.Targets)
	})
	return cmp.Or(err, s.checkListedSequences(), s.checkFollowers())
}

func (s *Show) checkListedSequences() error {
	for i, name := range s.Playback.Takes {
		if name != "" && !IsFile(name) && s.Sequence(name) == nil {
			key := "playback.takes." + strconv.Itoa(i+1)
			return setting.Errorf(key, "the console's list has the sequence %q; take it off that list first", name)
		}
	}
	return nil
}

// checkObjects says if a target follows an object that the scene lacks.
func (s *Show) checkObjects() error {
	if !slices.ContainsFunc(s.Targets, func(t sequence.Target) bool { return t.Object != "" }) {
		return nil
	}
	built, err := s.BuildScene()
	if err == nil {
		_, err = sequence.Tracks(s.Targets, built)
	}
	return err
}

// adoptPath turns the path of a show of format 1 into a sequence. Each of those has a path, mostly an untouched one.
func (s *Show) adoptPath(path take.Route) error {
	path.Timed = path.Timed && len(path.Waypoints) > 0
	if Equal(path, take.DefaultRoute()) {
		return nil
	}
	q, err := path.Sequence()
	if err != nil {
		return setting.In("path", err)
	}
	q.Name = s.FreeSequenceName(q.Name)
	s.Sequences = append(s.Sequences, q)
	return nil
}
