package task

import "fmt"

// Buffers hold the values of every environment, one environment after another. [Spaces] gives the size of one. The
// caller writes the actions, and the batch the rest.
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

// newBuffers returns those of some environments, with the final ones by choice.
func newBuffers(s sizes, count int, finals bool) (Buffers, error) {
	const mostImageBytes = 1 << 32
	if bytes := int64(count) * int64(s.image); bytes > mostImageBytes {
		return Buffers{}, fmt.Errorf("the pictures of %d environments need %d MiB; the limit is %d",
			count, bytes>>20, mostImageBytes>>20)
	}
	b := Buffers{
		Actions:      make([]float64, count*s.action),
		Observations: make([]float64, count*s.observation),
		Images:       make([]uint8, count*s.image),
		Rewards:      make([]float64, count),
		Terminated:   make([]bool, count),
		Truncated:    make([]bool, count),
		Infos:        make([]int32, count*s.infos),
	}
	if finals {
		b.FinalObservations = make([]float64, count*s.observation)
		b.FinalImages = make([]uint8, count*s.image)
	}
	return b, nil
}

// row returns one environment's share of a buffer. Appending to it cannot reach the next.
func row[T any](buffer []T, index, size int) []T {
	return buffer[index*size : (index+1)*size : (index+1)*size]
}
