package files_test

import (
	"slices"
	"strings"
	"testing"
)

func TestTheClearNumbersOfATableSayWhatItsMarksMean(t *testing.T) {
	for content, want := range map[string]float64{
		"t,x\n0,\"4,000\"\n0.5,0":           4000,
		"t,x\n0,\"4,000\"\n\"1,000,000\",0": 4000,
		"t;x\n0;4.000\n0,5;0":               4000,
		"t,x\n0,\"-1,234.5\"":               -1234.5,
		"t;x\n0;1.234.567,5":                1234567.5,
		"t;x\n0;1\u202f234,5":               1234.5,
		"t;x\n0;1'234":                      1234,
		"t,x\n0,\"4,250\"\n\"0,5\",0":       4.25,
		"t\tx\n0\t4,250\n0,500\t0":          4.25,
		"t;x\n0;4,250\n500;0":               4.25,
		"t,x\n0,4.250\n500,0":               4.25,
		"t;x\n0;4.250\n1;0":                 4.25,
	} {
		if got, err := readTable(content); err != nil || got[1] != want {
			t.Errorf("%q: read %v, %v; want %v", content, got, err, want)
		}
	}
}

func TestAMarkThatNothingExplainsIsRefused(t *testing.T) {
	for _, content := range []string{"t,x\n0,\"1,500\"", "t\tx\n0\t1,500", "t;x\n0;1.500\n500;750"} {
		if _, err := readTable(content); err == nil || !strings.Contains(err.Error(), "may be 1500 or 1.5;") {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestALineWithAHashIsARowOnlyIfItIsNoComment(t *testing.T) {
	for content, want := range map[string][]float64{
		"cue,t,x\n#1,0,1\nB,2,3":              {0, 1, 2, 3},
		"cue,t,x\nA,0,1\n#A,2,3":              {0, 1},
		"cue,t,x\nA,0,1\n# old,2,3\n#\"odd,2": {0, 1},
		"frame,t,x\n1,0,1\n#2,2,3":            {0, 1},
		"t,x\n#t,x\n0,1\n#2,3\n#####":         {0, 1},
		"#,t,x\n1,0,1":                        {0, 1},
	} {
		if got, err := readTable(content); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: read %v, %v", content, got, err)
		}
	}
}
