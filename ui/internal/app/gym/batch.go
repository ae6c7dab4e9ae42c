package gym

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"drone-sim/sim/setting"
	"drone-sim/sim/task"
	"drone-sim/ui/internal/app/gym/aviary"
	"drone-sim/ui/internal/app/gym/watch"
)

const (
	mostEnvs       = 1 << 17
	mostStateBytes = 1 << 30 // of the observations and pictures of one step
)

var errNoBatch = errors.New("there is no batch yet")

// autoResets has Gymnasium's name for each way of resetting.
var autoResets = map[string]task.AutoReset{"NextStep": task.NextStep, "SameStep": task.SameStep, "Disabled": task.Never}

// batch is the environments of one Python object.
type batch struct {
	*task.Batch
	task      task.Task
	autoReset task.AutoReset
	watchers  []watch.Watcher // of the first environments
	camera    aviary.Camera   // of render()
}

type batchArguments struct {
	Task      string          `json:"task"`
	Options   json.RawMessage `json:"options"`
	Count     int             `json:"num_envs"`
	Cores     int             `json:"cores"`
	AutoReset string          `json:"autoreset_mode"`
	viewing
}

func (a batchArguments) config() (task.Config, error) {
	found, err := task.Find(a.Task)
	if err != nil {
		return task.Config{}, err
	}
	options, err := found.ParseOptions(a.Options)
	if err != nil {
		return task.Config{}, err
	}
	spaces, err := found.Spaces(options)
	if err != nil {
		return task.Config{}, err
	}
	stateBytes := 8*spaces.ObservationSize() + spaces.ImageSize()
	most := min(mostEnvs, mostStateBytes/stateBytes)
	config := task.Config{Task: found, Options: options, Count: a.Count, Cores: a.Cores}
	config.AutoReset = autoResets[a.AutoReset]
	return config, cmp.Or(
		setting.Range{Min: 1, Max: float64(most)}.Check("num_envs", float64(a.Count)),
		setting.OneOf("autoreset_mode", a.AutoReset, slices.Sorted(maps.Keys(autoResets))),
		a.checkPicture(),
	)
}

// makeBatch replies with a description.
func (s *server) makeBatch(in *request, out *reply) error {
	var arguments batchArguments
	if err := in.decode(&arguments); err != nil {
		return err
	}
	config, err := arguments.config()
	if err != nil {
		return err
	}
	made, err := task.NewBatch(config)
	if err != nil {
		return err
	}
	world := made.Env(0).World
	if arguments.Window {
		if err := s.openWindow(world, world.Settings().Stage.Size); err != nil {
			return err
		}
	}
	s.batch = &batch{Batch: made, task: config.Task, autoReset: config.AutoReset}
	s.batch.camera = arguments.camera(world.Settings(), made.Spaces)
	s.batch.watch(s.window, arguments.Record)
	return out.encode(describeBatch(config, made.Spaces))
}

// description tells Python what the arrays of a batch hold.
type description struct {
	ActionLow  []float64         `json:"action_low"`
	ActionHigh []float64         `json:"action_high"`
	Parts      []partDescription `json:"parts"`
	Image      [3]int            `json:"image"`
	Infos      []infoDescription `json:"infos"`
	AgentHz    int               `json:"agent_hz"`
}

type partDescription struct {
	Name  string   `json:"name"`
	Shape []int    `json:"shape"`
	Low   *float64 `json:"low,omitempty"` // left out if it is infinite, which JSON cannot say
	High  *float64 `json:"high,omitempty"`
}

type infoDescription struct {
	Name string `json:"name"`
	Flag bool   `json:"flag"`
}

func describeBatch(config task.Config, spaces task.Spaces) description {
	d := description{
		ActionLow: spaces.ActionLow, ActionHigh: spaces.ActionHigh, Image: spaces.Image,
		AgentHz: config.Options.AgentHz,
	}
	for _, part := range spaces.Observation {
		d.Parts = append(d.Parts, partDescription{part.Name, part.Shape, ifFinite(part.Low), ifFinite(part.High)})
	}
	for _, info := range config.Task.Infos {
		d.Infos = append(d.Infos, infoDescription{info.Name, info.Flag})
	}
	return d
}

func ifFinite(bound float64) *float64 {
	if math.IsInf(bound, 0) {
		return nil
	}
	return &bound
}

// resetBatch takes three arrays: which environments to reset, which of those have a seed, and the seeds.
// The JSON, if there is any, has the options of this reset.
func (s *server) resetBatch(in *request, out *reply) error {
	b := s.batch
	if b == nil {
		return errNoBatch
	}
	chosen := make([]bool, b.Count())
	seeded := make([]bool, b.Count())
	seeds := make([]uint64, b.Count())
	if err := cmp.Or(takeArray(in, chosen), takeArray(in, seeded), takeArray(in, seeds)); err != nil {
		return err
	}
	if len(in.json) > 0 {
		options := b.Env(0).Options // which they all share
		defer func(usual task.Options) { *options = usual }(*options)
		if err := b.applyResetOptions(in, options); err != nil {
			return err
		}
	}
	for i, seed := range seeds {
		if chosen[i] && seeded[i] {
			b.Env(i).Seed(seed)
		}
	}
	if err := b.Reset(chosen); err != nil {
		return err
	}
	b.putState(out)
	return nil
}

// applyResetOptions follows PyFlyt: only the rocket has any, and one that is left out is false.
func (b *batch) applyResetOptions(in *request, options *task.Options) error {
	var given map[string]any
	if err := in.decode(&given); err != nil {
		return err
	}
	known := map[string]*bool{"randomize_drop": &options.RandomizeDrop, "accelerate_drop": &options.AccelerateDrop}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if known[name] == nil || !slices.Contains(b.task.Keys, name) {
			return fmt.Errorf("a reset of %s has no option %q", b.task.ID, name)
		}
		if _, isFlag := given[name].(bool); !isFlag {
			return setting.Errorf(name, "got %v, want True or False", given[name])
		}
	}
	for name, option := range known {
		*option = given[name] == true
	}
	return nil
}

// stepBatch takes the actions. If a step resets what it ends, the reply goes on with the last observations of
// those environments, and then their last pictures.
func (s *server) stepBatch(in *request, out *reply) error {
	b := s.batch
	if b == nil {
		return errNoBatch
	}
	if err := takeArray(in, b.Actions); err != nil {
		return err
	}
	for i := range b.watchers {
		b.watchers[i].Stepping()
	}
	if err := b.Step(); err != nil {
		return err
	}
	b.putState(out)
	if b.autoReset == task.SameStep {
		putEnded(out, b, b.FinalObservations)
		putEnded(out, b, b.FinalImages)
	}
	return nil
}

func (b *batch) putState(out *reply) {
	putArray(out, b.Rewards)
	putArray(out, b.Terminated)
	putArray(out, b.Truncated)
	putArray(out, b.Infos)
	putArray(out, b.Observations)
	putArray(out, b.Images)
}

// putEnded adds the rows of the environments whose episodes have ended.
func putEnded[T element](out *reply, b *batch, rows []T) {
	size := len(rows) / b.Count()
	for i := range b.Count() {
		if b.Terminated[i] || b.Truncated[i] {
			putArray(out, rows[i*size:][:size])
		}
	}
}
