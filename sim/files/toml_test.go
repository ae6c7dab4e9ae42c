package files

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestTOMLPastALimitIsRefusedWithItsLine(t *testing.T) {
	row := "[" + strings.Repeat("1,", 999) + "]"
	for want, content := range map[string]string{
		"a:2: tables and lists are nested past the limit of 32":    "\n" + strings.Repeat("a.", 20000) + "a = 1",
		"a:1: tables and lists are nested past":                    "a = " + strings.Repeat("[", 33),
		"a:3: tables and lists are nested past":                    "\n[" + strings.Repeat("a.", 20) + "a]\n" + strings.Repeat("a.", 20) + "a = 1",
		"a:257: a table has more than the limit of 256 keys":       numbered("k%d = 1\n", 100000),
		"a:1: a list has more than the limit of 250000":            "a = [" + strings.Repeat("1,", maxListItems+1) + "]",
		"a:250001: a list has more than the limit":                 strings.Repeat("[[a]]\n", maxListItems+1),
		"a:333334: the file has more than the limit of 500000 tab": strings.Repeat("[[a]]\nb.c.d = 1\n", 200000),
		"a:1: one key holds more than the limit of 4000000":        "a = [" + strings.Repeat(row+",", 4000) + "]",
		"the file has more than the limit of 8000000 keys":         strings.Repeat("[[a]]\nb = "+row+"\n", 8000),
	} {
		if err := ParseTOML(Text{Path: "a", Content: content}).err; !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPunctuationInTextAndCommentsCountsTowardsNoLimit(t *testing.T) {
	marks := strings.Repeat("[{.", 40)
	content := strings.ReplaceAll("a = \"\\\"M\" # it's M\nb = ['\\', 'M']\nc = \"\"\"\nM\"\"\"\"\nd = ['''M'\nM''''', 'M']", "M", marks)
	if d := ParseTOML(Text{Content: content}); d.err != nil || !d.Sets("d") {
		t.Error(d.err)
	}
}

func TestAHundredThousandNestedTablesReadInBothForms(t *testing.T) {
	for _, keys := range []string{
		numbered("[[sequences.shots.keys]]\ntime = %d\nplace = [1.5, 2.5, 3.5]\n", 100000),
		"keys = [\n" + numbered("{time = %d, place = [1.5, 2.5, 3.5]},\n", 100000) + "]",
	} {
		var got struct {
			Sequences []struct {
				Shots []struct {
					Keys []struct {
						Time  int        `toml:"time"`
						Place [3]float64 `toml:"place"`
					} `toml:"keys"`
				} `toml:"shots"`
			} `toml:"sequences"`
		}
		d := ParseTOML(Text{Content: "[[sequences]]\n[[sequences.shots]]\n" + keys})
		if err := d.Decode(1, &got); err != nil {
			t.Fatal(err)
		}
		if last := got.Sequences[0].Shots[0].Keys[99999]; last.Time != 99999 || last.Place[2] != 3.5 {
			t.Errorf("the last is %+v", last)
		}
		if !d.Sets("sequences.1.shots.1.keys.100000.time") || d.Sets("sequences.1.shots.1.keys.100001") {
			t.Error("it sets the wrong keys")
		}
	}
}

// plain returns a value as the library's decoder gives it, and clears alike for a date or a time.
func plain(value any, alike *bool) any {
	switch value := value.(type) {
	case *tomlTable:
		table := map[string]any{}
		for _, e := range value.entries {
			table[e.key] = plain(e.value, alike)
		}
		return table
	case []any:
		list := []any{}
		for _, item := range value {
			list = append(list, plain(item, alike))
		}
		return list
	case dateTime:
		*alike = false
	}
	return value
}

func FuzzTOMLAgreesWithTheLibrary(f *testing.F) {
	for _, seed := range []string{
		"a = [0x1_f, 0o17, 0b11, +1_000, -0, 1_0.5e-1_0, -inf, +nan, true, 'x']", "a = 9223372036854775808", "a = 1e999", "a = 010",
		"[a.b]\n[a]\nc.d = 1\nc.e = 2\n[a.c.f]", "[a]\n[a]", "a.b = 1\n[a]", "[a.b]\n[a]\nb.c = 1", "a = {}\n[a.b]", "a = {}\na.b = 1",
		"[[a]]\n[a.b]\n[[a]]\n[a.b]", "a = []\n[[a]]", "a = [{}]\n[[a]]", "a = [{}]\n[a.b]", "[[a]]\n[a]", "a = {b = 1, b = 2}", "a = ",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		d := ParseTOML(Text{Content: content})
		alike := !strings.Contains(fmt.Sprint(d.err), "the limit")
		got := plain(d.root, &alike)
		if !alike {
			return
		}
		want := map[string]any{}
		err := toml.Unmarshal([]byte(content), &want)
		if (err == nil) != (d.err == nil) || err == nil && fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) {
			t.Errorf("%q: got %v, %v; want %v, %v", content, got, d.err, want, err)
		}
	})
}

func TestAChoiceMayHaveAnyKindOfSpace(t *testing.T) {
	type button string
	var got struct {
		Button button `toml:"button"`
	}
	if err := DecodeTOML(Text{Content: "button = ' D-pad\u00a0down'"}, 1, &got); err != nil || got.Button != "d-pad down" {
		t.Errorf("read %q, %v", got.Button, err)
	}
}
