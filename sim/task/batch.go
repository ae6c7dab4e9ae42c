package task

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"drone-sim/sim/internal/share"
	"drone-sim/sim/setting"
)

const (
	maxCount    = 1 << 20
	envsPerCore = 32 // with no camera, fewer are stepped sooner than another core wakes
	groupSize   = 8  // environments that a core takes at a time
)

// AutoReset is when a batch resets an environment whose episode has ended.
type AutoReset int

const (
	// SameStep resets it in the step that ends it. That step gives the new episode's first observation, and the last
	// observation of the old one as the final one. The reward, the flags and the infos are the old episode's.
	SameStep AutoReset = iota
	// NextStep resets it in the next step, which ignores its action and gives no reward.
	NextStep
	// Never leaves it to [Batch.Reset]. Until then its world stands still.
	Never
)

// Config describes a batch.
type Config struct {
	Task      Task
	Options   Options
	Count     int // of environments
	AutoReset AutoReset
	Cores     int // the most to use; 0 for all
}

// Batch is some environments of one task. It is not safe for concurrent use.
//
// With the built-in tasks a step and a reset allocate nothing, except to hold more contacts or more of a picture's
// triangles than ever before.
type Batch struct {
	Buffers
	Spaces Spaces

	envs      []*Env
	autoReset AutoReset
	sizes     sizes

	// The work of one call, which the cores share.
	resetting bool
	chosen    []bool // the environments to reset; nil for all
	next      atomic.Int64
	helpers   sync.WaitGroup
	workers   []*worker
}

// worker is what one core needs.
type worker struct {
	camera camera
	help   func() // made once, since a new closure would allocate
	err    error
}

// NewBatch returns environments that must then be reset. Their first seeds are their indices: see [Env.Seed].
func NewBatch(c Config) (*Batch, error) {
	err := cmp.Or(
		setting.Range{Min: 1, Max: maxCount}.Check("count", float64(c.Count)),
		setting.Range{Max: float64(Never)}.Check("auto_reset", float64(c.AutoReset)),
		setting.Range{Max: maxCount}.Check("cores", float64(c.Cores)),
	)
	if err != nil {
		return nil, err
	}
	k, err := newKind(c.Task, c.Options)
	if err != nil {
		return nil, err
	}
	b := &Batch{Spaces: k.spaces, autoReset: c.AutoReset, sizes: sizesOf(k)}
	if b.Buffers, err = newBuffers(b.sizes, c.Count, c.AutoReset == SameStep); err != nil {
		return nil, err
	}
	for i := range c.Count {
		e, err := newEnv(k, uint64(i))
		if err != nil {
			return nil, err
		}
		b.envs = append(b.envs, e)
	}
	b.hire(cmp.Or(c.Cores, share.Cores()))
	return b, nil
}

// hire makes a worker for each core that is worth waking.
func (b *Batch) hire(cores int) {
	perCore := envsPerCore
	if b.sizes.image > 0 {
		perCore = groupSize
	}
	for range max(1, min(cores, len(b.envs)/perCore)) {
		w := &worker{}
		w.help = func() {
			defer b.helpers.Done()
			b.work(w)
		}
		b.workers = append(b.workers, w)
	}
}

// Count returns the number of environments.
func (b *Batch) Count() int { return len(b.envs) }

// Env returns the environment with an index.
func (b *Batch) Env(index int) *Env { return b.envs[index] }

// Reset begins a new episode in each environment that is chosen, or in all of them for nil.
func (b *Batch) Reset(chosen []bool) error {
	if chosen != nil && len(chosen) != len(b.envs) {
		return fmt.Errorf("a reset needs a choice for each of %d environments, and has %d", len(b.envs), len(chosen))
	}
	b.resetting = true
	b.chosen = chosen
	return b.run()
}

// Step flies each environment by its action, which is clipped to its range. If an action is NaN, or an environment has
// never been reset, it returns an error and nothing changes.
func (b *Batch) Step() error {
	if want := len(b.envs) * b.sizes.action; len(b.Actions) != want {
		return fmt.Errorf("the actions need %d values, and have %d", want, len(b.Actions))
	}
	if at := slices.IndexFunc(b.Actions, math.IsNaN); at >= 0 {
		return fmt.Errorf("value %d of the action of environment %d is NaN", at%b.sizes.action, at/b.sizes.action)
	}
	if at := slices.IndexFunc(b.envs, func(e *Env) bool { return !e.begun }); at >= 0 {
		return fmt.Errorf("environment %d must be reset before its first step", at)
	}
	b.resetting = false
	return b.run()
}

func (b *Batch) run() (err error) {
	b.next.Store(0)
	for _, w := range b.workers[1:] {
		b.helpers.Add(1)
		go w.help()
	}
	b.work(b.workers[0])
	b.helpers.Wait()
	for _, w := range b.workers {
		err = cmp.Or(err, w.err)
	}
	return err
}

func (b *Batch) work(w *worker) {
	w.err = nil
	for {
		end := int(b.next.Add(groupSize))
		if end-groupSize >= len(b.envs) {
			return
		}
		for i := end - groupSize; i < min(end, len(b.envs)); i++ {
			if err := b.serve(w, i); err != nil {
				w.err = fmt.Errorf("environment %d: %w", i, err)
			}
		}
	}
}

// serve does the present call's work for one environment.
func (b *Batch) serve(w *worker, i int) error {
	e := b.envs[i]
	if b.resetting && b.chosen != nil && !b.chosen[i] {
		return nil
	}
	var err error
	if b.resetting || b.autoReset == NextStep && e.outcome.ended() {
		err = e.reset()
	} else {
		err = e.step(row(b.Actions, i, b.sizes.action))
	}
	if err != nil {
		return err
	}
	b.tell(i)
	if b.autoReset == SameStep && e.outcome.ended() {
		b.observe(w, i, b.FinalObservations, b.FinalImages)
		if err := e.reset(); err != nil {
			return err
		}
	}
	b.observe(w, i, b.Observations, b.Images)
	return nil
}

// tell writes how an environment's episode stands.
func (b *Batch) tell(i int) {
	e := b.envs[i]
	b.Rewards[i] = e.outcome.Reward
	b.Terminated[i] = e.outcome.Terminated
	b.Truncated[i] = e.outcome.Truncated
	infos := row(b.Infos, i, b.sizes.infos)
	for j := range infos {
		infos[j] = e.kind.Infos[j].Value(&e.outcome)
	}
}

func (b *Batch) observe(w *worker, i int, observations []float64, images []uint8) {
	b.envs[i].observe(row(observations, i, b.sizes.observation))
	if b.sizes.image > 0 {
		w.camera.shoot(b.envs[i], row(images, i, b.sizes.image))
	}
}
