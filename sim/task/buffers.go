package task

import (
	"cmp"
	"fmt"
)

// Buffers hold the values of every environment, one environment after another. [Spaces] gives the size of one. The
// caller writes the actions, and the batch the rest. They may be memory that is shared with another process.
type Buffers struct {
	Actions      []float64
	Observations []float64
	Images       []uint8
	Rewards      []float64
	Terminated   []bool
	Truncated    []bool
	Infos        []int32 // in the order of [Task.Infos]

	// Only [SameStep] needs these. They are written for an environment when its episode ends.
	FinalObservations []float64
	FinalImages       []uint8
}

// sizes are the numbers of one environment's values.
type sizes struct{ action, observation, image, infos int }

func sizesOf(k *kind) sizes {
	return sizes{k.spaces.ActionSize(), k.spaces.ObservationSize(), k.spaces.ImageSize(), len(k.Infos)}
}

// provide makes the buffers that are missing, and checks the others.
func (b *Buffers) provide(s sizes, count int, finals bool) error {
	const mostImageBytes = 1 << 32
	if bytes := int64(count) * int64(s.image); bytes > mostImageBytes {
		return fmt.Errorf("the pictures of %d environments need %d MiB; the limit is %d", count, bytes>>20, mostImageBytes>>20)
	}
	err := cmp.Or(
		provide("Actions", &b.Actions, count*s.action),
		provide("Observations", &b.Observations, count*s.observation),
		provide("Images", &b.Images, count*s.image),
		provide("Rewards", &b.Rewards, count),
		provide("Terminated", &b.Terminated, count),
		provide("Truncated", &b.Truncated, count),
		provide("Infos", &b.Infos, count*s.infos),
	)
	if err != nil || !finals {
		return err
	}
	return cmp.Or(
		provide("FinalObservations", &b.FinalObservations, count*s.observation),
		provide("FinalImages", &b.FinalImages, count*s.image),
	)
}

func provide[T any](name string, buffer *[]T, length int) error {
	if *buffer == nil {
		*buffer = make([]T, length)
	}
	if len(*buffer) != length {
		return fmt.Errorf("the buffer %s needs %d values, and has %d", name, length, len(*buffer))
	}
	return nil
}

// row returns one environment's share of a buffer. Appending to it cannot reach the next.
func row[T any](buffer []T, index, size int) []T {
	return buffer[index*size : (index+1)*size : (index+1)*size]
}
