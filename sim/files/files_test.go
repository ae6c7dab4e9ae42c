package files_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"drone-sim/sim/files"
)

func readTable(content string) (values []float64, err error) {
	text, err := files.DecodeText("a.csv", []byte(content))
	if err != nil {
		return nil, err
	}
	err = text.Rows(files.Columns("t", "x"), func(row files.Row) error {
		values = append(values, row.Values...)
		return nil
	})
	return values, err
}

func TestTablesReadTheSameHoweverTheyWereSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("t\tx\r\n0\t1,5\r\n2\t-3\r\n")
	for name, content := range map[string]string{
		"clean":          "t,x\n0,1.5\n2,-3\n",
		"BOM and CRLF":   "\ufefft,x\r\n0,1.5\r\n2,-3",
		"CR":             "t,x\r0,1.5\r2,-3",
		"UTF-16":         utf16,
		"semicolons":     "sep=;\nT; X\n0;1,5\n2;-3\n",
		"quoted commas":  "t,x\n0,\"1,5\"\n2,-3\n",
		"titles, blanks": "Act \"one\",,\n\nx,note,t,\n1.5,up,0,\n,,,\n# end\n-3,,2\n",
	} {
		if got, err := readTable(content); err != nil || !slices.Equal(got, []float64{0, 1.5, 2, -3}) {
			t.Errorf("%s: read %v, %v", name, got, err)
		}
	}
}

func TestABadTableIsRefusedWithItsLineAndCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                   "a.csv:1: no header row",
		"title\nt,y\n":       "a.csv:2: the header lacks x",
		"t,x,x\n":            "a.csv:1: two columns are named x",
		"t,x\n0,1,5\n":       "a.csv:2: has 3 values under 2 headings",
		"t,x\n0,1\n\n1\n":    "a.csv:4: x has no value",
		"t,x\n0,NaN\n":       `a.csv:2: x: "NaN" is not a number`,
		"t,x\n0,\"1\n":       "a.csv:2: extraneous or missing",
		"t,x\n0,1\n1,\xe9\n": "a.csv:3: this is not UTF-8",
	} {
		if _, err := readTable(content); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

type choice string

type lamp struct {
	Name  string `toml:"name"`
	Level int    `toml:"level"`
}

func (l *lamp) SetDefaults() { l.Level = 255 }

type document struct {
	Mode  choice `toml:"mode"`
	Stage struct {
		Size [3]float64 `toml:"size"`
		Open bool       `toml:"open"`
	} `toml:"stage"`
	Lamps []lamp `toml:"lamps"`
}

func readDocument(content string) (d document, err error) {
	return d, files.DecodeTOML(files.Text{Path: "a.toml", Content: content}, 1, &d)
}

func TestTOMLForgivesLetterCaseAndFillsDefaults(t *testing.T) {
	got, err := readDocument("Mode = 'Acro'\n[STAGE]\nsize = [1, 2.5, 3]\n[[lamps]]\nname = 'Key'\n")
	want := document{Mode: "acro", Lamps: []lamp{{"Key", 255}}}
	want.Stage.Size = [3]float64{1, 2.5, 3}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("read %+v, %v", got, err)
	}
	saved, _ := files.EncodeTOML("test", 1, want)
	if again, err := readDocument(string(saved)); err != nil || !reflect.DeepEqual(again, want) {
		t.Fatalf("read back %+v, %v", again, err)
	}
}

func TestBadTOMLIsRefusedWithItsLineAndCause(t *testing.T) {
	for content, want := range map[string]string{
		"[stage]\n\nsise = 1":                      `a.toml:3: stage.sise: unknown key; the nearest valid key is "size"`,
		"size = 1":                                 `a.toml:1: size: unknown key; the nearest valid key is "stage.size"`,
		"[stage]\nsize = [1,5, 2, 3]":              "a.toml:2: stage.size: needs 3 values",
		"[stage]\nopen = 'yes'":                    "a.toml:2: stage.open: must be true or false",
		"[[lamps]]\n[[lamps]]\nlevel = 1.5":        "a.toml:3: lamps.2.level: must be a whole number",
		"lamps = [\n{level = 1},\n{level = ''}\n]": "a.toml:3: lamps.2.level: must be a whole number",
		"[[lamps]]\nlevel = 1,5":                   "a.toml:2: expected newline but got U+002C ','",
		"mode = \"C:\\shows\"":                     "a.toml:1: invalid escape character U+0073 's'; put a Windows path in single quotes",
		"\nversion = 2":                            "a.toml:2: version: 2 is from a newer drone-sim",
		"mode = 'a'\nmode = 'b'":                   "a.toml:2: ",
	} {
		if _, err := readDocument(content); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestAStrayCharacterInTOMLIsNamedTruly(t *testing.T) {
	for content, want := range map[string]string{
		"mode\u00a0= 'a'":               "a.toml:1: expected '=' after key",
		"\nmode =\u00a0'a'":             "a.toml:2: unexpected character U+00A0",
		"mode = 'é'\u202f":              "a.toml:1: expected newline but got U+202F",
		"[stage]\n\u200bopen = true":    "a.toml:2: invalid character at start of key: U+200B",
		"[stage]\nsize = [1,\u00a02,3]": "a.toml:2: unexpected character U+00A0",
		"[stage]\nsize = [−1, 2, 3]":    "U+2212 '−'",
		"mode = “a”":                    "U+201C '“' at start of value",
	} {
		if _, err := readDocument(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
	if got, err := readDocument("lamps.name = 'a\u00a0b' #\u00a0"); err != nil || got.Lamps[0].Name != "a\u00a0b" {
		t.Errorf("in quotes: read %v, %v", got.Lamps, err)
	}
}

func TestAFileOverTheLimitIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big")
	if err := files.Write(path, make([]byte, 1<<20+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := files.Read(path, 1<<20); err == nil || !strings.Contains(err.Error(), "limit of 1 MB") {
		t.Fatalf("got %v", err)
	}
}

func TestWriteReplacesAFileAndLeavesNothingBeside(t *testing.T) {
	path := filepath.Join(t.TempDir(), "show.toml")
	err := errors.Join(files.Write(path, []byte("old and long")), files.Write(path, []byte("new")))
	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if err != nil || string(content) != "new" || len(entries) != 1 {
		t.Fatalf("%v: holds %q, beside %v", err, content, entries)
	}
}

func TestAWriteThatFailsHalfwayLeavesTheOldFileAndNothingBeside(t *testing.T) {
	path := filepath.Join(t.TempDir(), "show.toml")
	if err := files.Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := files.WriteWith(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half of the new")
		return errors.New("the disk is full")
	})
	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if err == nil || string(content) != "old" || len(entries) != 1 {
		t.Fatalf("%v: holds %q, beside %v", err, content, entries)
	}
}

func FuzzTable(f *testing.F) {
	f.Add("title\nt;x\n0;1,5\n")
	f.Fuzz(func(t *testing.T, content string) {
		_, err := readTable(content)
		if _, ok := errors.AsType[*files.Error](err); err != nil && !ok {
			t.Fatalf("%v names no file", err)
		}
	})
}

func FuzzTOML(f *testing.F) {
	f.Add("mode = 'a'\nlamps = [{level = 1}]\n[stage]\nsize = [1, 2, 3]")
	f.Fuzz(func(t *testing.T, content string) {
		_, err := readDocument(content)
		if _, ok := errors.AsType[*files.Error](err); err != nil && !ok {
			t.Fatalf("%v names no file", err)
		}
	})
}
