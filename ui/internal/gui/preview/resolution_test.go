package preview

import (
	"flag"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// TestMain fixes the seed of the property tests. -rapid.seed=0 tries new cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

const fullSize = 1280 * 720

var start = time.Unix(1000, 0)

// computer draws moving frames on a clock of its own.
type computer struct {
	resolution
	now      time.Time
	fixed    time.Duration // of each frame
	perPixel time.Duration
}

func (c *computer) cost() time.Duration {
	return c.fixed + time.Duration(c.pixels(fullSize))*c.perPixel
}

// run draws for a while, with each frame's cost multiplied by some noise. It returns how often the size changed.
func (c *computer) run(span time.Duration, noise func(frame int) float64) (changes int) {
	for frame, end := 0, c.now.Add(span); c.now.Before(end); frame++ {
		pixels := c.pixels(fullSize)
		took := time.Duration(float64(c.cost()) * noise(frame))
		c.now = c.now.Add(max(took, interval))
		c.note(c.now, pixels, fullSize, took)
		if c.pixels(fullSize) != pixels {
			changes++
		}
	}
	return changes
}

func steady(int) float64 { return 1 }

func TestTheResolutionFindsTheFrameRateAndThenStays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := computer{
			now:      start,
			fixed:    time.Duration(rapid.IntRange(0, 50).Draw(t, "fixed")) * time.Millisecond,
			perPixel: time.Duration(rapid.IntRange(1, 1000).Draw(t, "per pixel")),
		}
		jitter := rapid.SliceOfN(rapid.Float64Range(0.9, 1.1), 7, 7).Draw(t, "jitter")
		noise := func(frame int) float64 { return jitter[frame%len(jitter)] }
		c.run(20*time.Second, noise)
		tooSlow := c.cost() > 45*time.Millisecond && c.pixels(fullSize) > leastPixels
		tooCoarse := c.cost() < 18*time.Millisecond && c.pixels(fullSize) < fullSize
		if tooSlow || tooCoarse {
			t.Fatalf("a frame of %.0f pixels takes %v", c.pixels(fullSize), c.cost())
		}
		if changes := c.run(time.Minute, noise); changes > 1 {
			t.Fatalf("the size changed %d more times", changes)
		}
	})
}

func TestAStallNowAndThenKeepsTheResolution(t *testing.T) {
	c := computer{now: start, perPixel: 100}
	c.run(5*time.Second, steady)
	stalls := func(frame int) float64 {
		if frame%4 == 0 {
			return 20
		}
		return 1
	}
	if changes := c.run(time.Minute, stalls); changes > 0 {
		t.Errorf("the size changed %d times", changes)
	}
}

func TestTheResolutionFallsAtOnceAndRisesAfterARest(t *testing.T) {
	c := computer{now: start, perPixel: 30}
	c.run(5*time.Second, steady)
	c.perPixel = 120
	if c.run(1500*time.Millisecond, steady); c.cost() > slowFrame {
		t.Errorf("a frame still takes %v", c.cost())
	}
	c.perPixel = 30
	if changes := c.run(time.Second, steady); changes > 0 {
		t.Error("it rose with no rest")
	}
	if c.run(5*time.Second, steady); c.cost() < quickFrame {
		t.Errorf("it has risen only to %.0f pixels", c.pixels(fullSize))
	}
}

// drift runs a pace at 60 Hz for two seconds, while the picture moves at some pixels a second.
func drift(p *pace, speed float64) (frames []quality) {
	const rate = 60
	from := p.lastAt
	shift := 0.0
	for tick := range time.Duration(2 * rate) {
		shift += speed / rate
		if due := p.due(from.Add((tick+1)*time.Second/rate), shift); due != noFrame {
			frames = append(frames, due)
			shift = 0
		}
	}
	return frames
}

func TestAPictureIsDrawnAt30HzWhileItMovesAndOnceMoreWhenItStops(t *testing.T) {
	p := pace{last: sharpFrame, lastAt: start}
	if frames := drift(&p, 500); len(frames) != 60 || p.last != movingFrame {
		t.Errorf("while it moves the frames are %v", frames)
	}
	if frames := drift(&p, 0); len(frames) != 1 || frames[0] != sharpFrame {
		t.Errorf("once it is still the frames are %v", frames)
	}
}

func TestASteadyDriftDoesNotGoBetweenSharpAndCoarse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := pace{last: rapid.SampledFrom([]quality{movingFrame, sharpFrame}).Draw(t, "first"), lastAt: start}
		frames := drift(&p, rapid.Float64Range(0, 200).Draw(t, "speed"))
		for _, frame := range frames {
			if frame != frames[0] {
				t.Fatalf("the frames are %v", frames)
			}
		}
	})
}
