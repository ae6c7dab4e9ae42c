package airsim

import (
	"math"
	"strings"

	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
)

// readSensorNoise gives a sensor noise of its own if any key asks for it, and then with or without --noise.
func (s *Settings) readSensorNoise(o object, f *fitting) {
	var n noise
	stated, switched := false, false // GenerateNoise is Cosys-AirSim's, where it is off unless it is given
	number := func(key string, fallback float64, limits setting.Range) float64 {
		stated = stated || o.has(key)
		return readIn(o, key, fallback, limits)
	}
	switch f.Kind {
	case sensor.IMU:
		const hour = 3600
		root := math.Sqrt(f.SampleRate())
		n.white = geom.Radians(number("AngularRandomWalk", 0.3, amount)) / math.Sqrt(hour) * root
		n.drift = geom.Radians(number("GyroBiasStability", 4.6, amount)) / hour
		n.driftTime = number("GyroBiasStabilityTau", 500, duration)
		n.accel.white = number("VelocityRandomWalk", 0.24, amount) * 1e-3 * geom.Gravity * root
		n.accel.drift = number("AccelBiasStability", 36, amount) * 1e-6 * geom.Gravity
		n.accel.driftTime = number("AccelBiasStabilityTau", 800, duration)
		switched = !s.firstFork
	case sensor.Barometer:
		n.white = number("UncorrelatedNoiseSigma", 2.7, amount)
		n.driftTime = number("PressureFactorTau", 3600, duration)
		passed := math.Sqrt(math.Tanh(1 / (2 * n.driftTime * f.SampleRate()))) // of the factor, by AirSim's filter
		n.drift = number("PressureFactorSigma", 0.001825, amount) * passed * sensor.SeaLevel
	case sensor.Magnetometer:
		n.white = number("NoiseSigma", 0.005, amount)
		n.bias = number("NoiseBias", 0, amount)
		n.scale = number("ScaleFactor", 1, amount)
	case sensor.Distance:
		n.white = number("UncorrelatedNoiseSigma", 0, length)
	case sensor.Lidar:
		n.white = number("MinNoiseStandardDeviation", 0, length)
		n.scale = number("NoiseDistanceScale", 1, amount)
		switched = true
	default:
		return
	}
	if read(o, "GenerateNoise", stated && !switched) {
		f.noise = &n
	}
	if f.noise != nil || o.has("GenerateNoise") {
		f.Noise = 0 // the usual
	}
}

func readDilution(o object) *dilution {
	if !o.has("EphInitial", "EphFinal", "EPH_TimeConstant", "EpvInitial", "EpvFinal", "EPV_TimeConstant",
		"EphMin3d", "EphMin2d") {
		return nil
	}
	axis := func(name string) settling {
		return settling{
			initial: readIn(o, name+"Initial", 100, amount),
			final:   readIn(o, name+"Final", 0.1, amount),
			time:    readIn(o, strings.ToUpper(name)+"_TimeConstant", 0.9, duration),
		}
	}
	return &dilution{axis("Eph"), axis("Epv"), readIn(o, "EphMin3d", 3, amount), readIn(o, "EphMin2d", 4, amount)}
}
