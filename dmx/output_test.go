package dmx

import (
	"strings"
	"testing"
)

// sendOnly turns one output on, with its targets, and the others off.
func sendOnly(only Output, targets []string) func(*Settings) {
	return func(s *Settings) {
		for _, output := range Outputs() {
			*output.On(s) = output.Protocol == only.Protocol
		}
		*only.To(s) = targets
	}
}

func TestEachOutputAloneIsSentLitAndHeard(t *testing.T) {
	for _, output := range Outputs() {
		t.Run(output.Key, func(t *testing.T) {
			receiver := openPort(t)
			b := newBench(t, sendOnly(output, receiver.to()))
			b.frames(5)

			lamps := b.Status(b.now, 0).Lamps
			if len(lamps) != 1 || lamps[0].Protocol != output.Protocol || lamps[0].Target != receiver.to()[0] {
				t.Errorf("the lamps are %+v", lamps)
			}
			all := senders{}
			for _, packet := range receiver.packets() {
				all.hear(packet, desk, epoch)
			}
			heard := all.list(epoch)
			if len(heard) != 1 || heard[0].Protocol != output.Protocol || heard[0].Frames != 5 {
				t.Errorf("the monitor heard %+v", heard)
			}
		})
	}
}

func TestAnyOneOutputCountsAsOn(t *testing.T) {
	for _, output := range Outputs() {
		var s Settings
		before := s.AnyOn()
		*output.On(&s) = true
		if before || !s.AnyOn() {
			t.Errorf("%s: AnyOn is %v, then %v", output.Protocol, before, s.AnyOn())
		}
	}
}

func TestAWrongTargetIsRefusedUnderTheKeyOfItsOutput(t *testing.T) {
	for _, output := range Outputs() {
		s := DefaultSettings()
		*output.To(&s) = []string{"127.0.0.1:0x"}
		if err := s.Validate(); err == nil || !strings.HasPrefix(err.Error(), output.Key+".to.1: ") {
			t.Errorf("%s: got %v", output.Protocol, err)
		}
	}
}

func TestATitleHoldsWhatItsProtocolKnowsAndQuotesTheName(t *testing.T) {
	for protocol, want := range map[Protocol]string{
		ProtocolSACN:   `sACN universe 3  "a\nb"  priority 90`,
		ProtocolArtNet: `Art-Net universe 3`,
		ProtocolPSN:    `PSN  "a\nb"`,
	} {
		sender := Sender{Protocol: protocol, Name: "a\nb", Universe: 3, Priority: 90}
		if got := sender.Title(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
