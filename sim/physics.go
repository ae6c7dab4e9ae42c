package sim

import (
	"strconv"
	"strings"

	"drone-sim/sim/setting"
)

// Physics is how a world is stepped.
type Physics struct {
	Rate  int   `toml:"rate" comment:"steps a second"`
	Noise bool  `toml:"noise" comment:"of motors and sensors"`
	Seed  int64 `toml:"seed" comment:"the same seed gives the same gusts and noise"`
}

// controlRates returns the control rates that divide the physics rate, the highest first.
func (p Physics) controlRates() (rates []int) {
	for stride := 1; stride <= p.Rate; stride++ {
		if p.Rate%stride == 0 {
			rates = append(rates, p.Rate/stride)
		}
	}
	return rates
}

// stride returns the steps from one control update to the next, at a valid control rate.
func (p Physics) stride(controlRate int) int {
	const usual = 120 // Hz
	if controlRate != 0 {
		return p.Rate / controlRate
	}
	stride := max(1, p.Rate/usual)
	for p.Rate%stride != 0 {
		stride--
	}
	return stride
}

func (p Physics) checkControlRate(rate int) error {
	if rate == 0 || rate > 0 && p.Rate%rate == 0 {
		return nil
	}
	var valid []string
	for _, rate := range p.controlRates() {
		valid = append(valid, strconv.Itoa(rate))
	}
	return setting.Errorf("control_rate", "%d Hz does not divide the physics rate of %d Hz; use one of %s",
		rate, p.Rate, strings.Join(valid, ", "))
}
