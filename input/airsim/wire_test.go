package airsim

import (
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"drone-sim/sim"
)

// missing returns the path of the first key that one decoded value has and another lacks, or has as another kind.
func missing(wanted, got any) string {
	switch w := wanted.(type) {
	case map[string]any:
		g, _ := got.(map[string]any)
		for key, value := range w {
			if _, has := g[key]; !has || missing(value, g[key]) != "" {
				return "." + key + missing(value, g[key])
			}
		}
	case []any:
		if g, ok := got.([]any); !ok {
			return "[]"
		} else if len(w) > 0 && len(g) > 0 {
			return missing(w[0], g[0])
		}
	case bool:
		if reflect.TypeOf(got) != reflect.TypeOf(wanted) {
			return " as a flag"
		}
	}
	return ""
}

func TestTheStockClientsRequestsGetRepliesOfTheShapeThatTheyExpect(t *testing.T) {
	for _, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/calls.txt")))), "\n")[1:] {
		fields := strings.Fields(line)
		t.Run(fields[0], func(t *testing.T) {
			mode := map[bool]string{true: "Car", false: "Multirotor"}[fields[0] == "setCarControls"]
			c := serve(t, fmt.Sprintf(`{"SimMode": %q, "Vehicles": {"Drone1": {}}}`, mode)).connect()
			accepted := decoded[reply](must(hex.DecodeString(fields[2])))
			c.call("enableApiControl", true, "")
			call := c.send(accepted.ID, must(hex.DecodeString(fields[1])))
			c.step(30)
			result, err := call.wait()
			if err != nil {
				t.Fatal(err)
			}
			if len(accepted.Result) > 0 && len(result) > 0 {
				if path := missing(decoded[any](accepted.Result), decoded[any](result)); path != "" {
					t.Errorf("the reply lacks %s", path)
				}
			}
		})
	}
}

func TestACallThatCannotBeServedSaysWhyAndChangesNothing(t *testing.T) {
	c := serve(t, "{}").connect().takeOff()
	before := c.call("getMultirotorState", "")
	for problem, call := range map[string][]any{
		"does not implement":  {"simRunConsoleCommand", "stat fps"},
		"no vehicle named":    {"hover", "nobody"},
		"NaN":                 {"moveByVelocity", math.NaN(), 0, 0, 1, 0, yawMode{}, ""},
		"infinity":            {"simSetWind", vector{X: math.Inf(1)}},
		"takes 2 arguments":   {"takeoff"},
		"is not of the type":  {"takeoff", "soon", ""},
		"is None":             {"takeoff", nil, ""},
		"no camera named":     {"simGetImage", "side", 0, ""},
		"no image type":       {"simGetImage", "0", 12, ""},
		"not a car":           {"setCarControls", carControls{}, ""},
		"speed must be above": append([]any{"moveToPosition"}, moveTo(vector{}, 0)...),
	} {
		_, err := c.begin(call[0].(string), call[1:]...).wait()
		if err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("%v gave %v, not %q", call, err, problem)
		}
	}
	if !slices.Equal(before, c.call("getMultirotorState", "")) {
		t.Error("the state has changed")
	}
}

// Each number of each captured call is replaced in turn by one that is finite but absurd.
func TestNoNumberInACallPutsNaNInTheWorld(t *testing.T) {
	f := serve(t, "{}")
	c := f.connect()
	for _, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/calls.txt")))), "\n")[1:] {
		request := decoded[[]any](must(hex.DecodeString(strings.Fields(line)[1])))
		method, args := request[2].(string), request[3].([]any)
		for _, absurd := range []float64{3e38, -3e38, 1e-300, 0, -1} {
			substitute(args, absurd, func() {
				c.call("reset")
				c.call("enableApiControl", true, "")
				c.begin(method, args...)
				c.step(0.1)
				if k := c.kinematics(""); math.IsNaN(apart(*k.Position,
					k.LinearVelocity) + heading(k) + apart(k.AngularVelocity, k.LinearAcceleration)) {
					t.Fatalf("%s%v gives %+v", method, args, k)
				}
			})
		}
	}
}

// substitute calls try with each number inside a value replaced.
func substitute(value, with any, try func()) {
	visit := func(item any, set func(any)) {
		if v := reflect.ValueOf(item); v.CanInt() || v.CanUint() || v.CanFloat() {
			set(with)
			try()
			set(item)
		}
		substitute(item, with, try)
	}
	switch v := value.(type) {
	case []any:
		for i := range v {
			visit(v[i], func(item any) { v[i] = item })
		}
	case map[string]any:
		for key := range maps.Clone(v) {
			visit(v[key], func(item any) { v[key] = item })
		}
	}
}

func TestTheManualListsEveryMethod(t *testing.T) {
	served, _, _ := strings.Cut(string(must(os.ReadFile("../../docs/api.md"))), "### Not served")
	named := regexp.MustCompile(`\w+`).FindAllString(served, -1)
	for method := range newServer(Host{Runner: sim.NewRunner(must(sim.NewWorld(sim.DefaultSettings())))}).methods() {
		if !slices.Contains(named, method) {
			t.Errorf("%s is not in the manual", method)
		}
	}
}
