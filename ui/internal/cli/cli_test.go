package cli

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"drone-sim/ui/internal/app/action"
)

type noWindow struct{}

func (noWindow) Check() error { return errors.New("no display") }
func (noWindow) Run(context.Context, *action.Runner, func(error)) error {
	return errors.New("no display")
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"drone-sim": func() {
		code := Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr, noWindow{})
		if code != 0 {
			os.Stderr.WriteString("exit " + strconv.Itoa(code) + "\n") // a script cannot ask for the number
		}
		os.Exit(code)
	}})
}

func TestTheCommandLineAnswersAsItsScriptsSay(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true})
}

func TestRunReproducesTheTextbookCases(t *testing.T) {
	for motors, want := range map[string][6]float64{
		"607.16251,638.29905,607.16251,638.29905": {0, 0, 10.036655, 0, 0, -0.502312},
		"600,620.61,600,620.61":                   {0, 0, 9.839802, 0, 0, -0.325858},
		"645,620.61,645,620.61":                   {0, 0, 10.196542, 0, 0, 0.399838},
		"622.73078,591.59424,622.73078,622.73078": {0.130923, -1.645672, 9.007995, 2.593800, -0.201401, 0.189270},
	} {
		var out bytes.Buffer
		code := Run(t.Context(), strings.Fields("run --vehicle textbook --start 0,0,10 --attitude 0,0,0 --duration 1s --motors "+
			motors), &out, &out, noWindow{})
		rows, err := csv.NewReader(&out).ReadAll()
		if code != 0 || err != nil || len(rows) != 62 {
			t.Fatalf("exit %d, %d rows, error %v", code, len(rows), err)
		}
		for i, value := range want {
			if got, _ := strconv.ParseFloat(rows[61][2+i], 64); math.Abs(got-value) > 1e-4 {
				t.Errorf("%s: %s is %g, want %g", motors, rows[0][2+i], got, value)
			}
		}
	}
}
