package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"drone-sim/sim/files"
)

const repository = "../../.."

var (
	fencedBlock = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```")
	commandLine = regexp.MustCompile(`(?m)^ *(?:\$ )?(?:(?:\./)?drone-sim|go run \.)( [^#|>\n]*|$)`)
	quotedWord  = regexp.MustCompile(`"([^"\n]*)"`)
)

// example is a fenced block of the manual.
type example struct{ place, language, text string }

func examples() (all []example) {
	for _, page := range append(inRepository("README.md"), inRepository("docs/*.md")...) {
		text := string(must(os.ReadFile(page)))
		for _, at := range fencedBlock.FindAllStringSubmatchIndex(text, -1) {
			place := fmt.Sprintf("%s:%d", filepath.Base(page), 1+strings.Count(text[:at[0]], "\n"))
			all = append(all, example{place, text[at[2]:at[3]], text[at[4]:at[5]]})
		}
	}
	return all
}

func inRepository(pattern string) []string {
	return must(filepath.Glob(filepath.Join(must(filepath.Abs(repository)), pattern)))
}

func TestEveryCommandInTheManualSucceeds(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	shell(t, plugIn+"; ip route add default dev lights") // so that every example's target can be sent to
	count := 0
	for _, e := range examples() {
		dir := t.TempDir() // a command may read what an earlier one of its block wrote
		for _, line := range commandLine.FindAllStringSubmatch(strings.ReplaceAll(e.text, "\\\n", " "), -1) {
			args := strings.Fields(line[1])
			for i, arg := range args {
				args[i] = strings.Replace(strings.Trim(arg, `"'`), "/dev/", dir+"/", 1) // never a real device
				if i == 0 || args[i-1] != "--out" && args[i-1] != "--record" {
					supply(t, dir, args[i])
				}
			}
			succeeds(t, e.place, dir, args...)
			count++
		}
	}
	if count == 0 {
		t.Error("found no commands")
	}
}

func TestEveryExampleFileFlies(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	shell(t, plugIn+"; ip route add default dev lights") // so that every example's target can be sent to
	blocks := slices.DeleteFunc(examples(), func(e example) bool { return e.language != "toml" })
	paths := slices.Concat(inRepository("docs/examples/*.toml"), inRepository("testdata/show*.toml"))
	if len(blocks) == 0 || len(paths) == 0 {
		t.Errorf("found %d examples in the manual, and %d files", len(blocks), len(paths))
	}
	for _, e := range blocks {
		dir := t.TempDir()
		for _, word := range quotedWord.FindAllStringSubmatch(e.text, -1) {
			supply(t, dir, word[1])
		}
		put(t, filepath.Join(dir, "example.toml"), []byte(e.text))
		succeeds(t, e.place, dir, opening(filepath.Join(dir, "example.toml"))...)
	}
	for _, path := range paths {
		succeeds(t, filepath.Base(path), t.TempDir(), opening(path)...)
	}
}

// opening returns the arguments that open a TOML file, which is a show unless a key gives it away.
func opening(path string) []string {
	text := must(files.ReadText(path, files.TOMLLimit))
	for key, flag := range map[string]string{"channels": "--profile", "objects": "--scene", "masses": "--vehicle"} {
		if text.Sets(key) {
			return []string{flag, path}
		}
	}
	return []string{path}
}

// supply makes the file that a word names, if it names one: from the repository, or else a sample of its kind.
func supply(t *testing.T, dir, word string) {
	t.Helper()
	sample, ok := map[string]string{
		".toml": "show-v1.toml", ".take": "take-v1.take", ".csv": "circle.csv", ".obj": "ramps.obj",
	}[filepath.Ext(word)]
	if _, err := os.Stat(filepath.Join(dir, word)); ok && err != nil && filepath.IsLocal(word) {
		sources := slices.Concat(inRepository(word), inRepository("docs/examples/"+word), inRepository("testdata/"+sample))
		put(t, filepath.Join(dir, word), must(os.ReadFile(sources[0])))
	}
}

func put(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	} else if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

// succeeds runs a command, and cuts it short if it would go on until stopped.
func succeeds(t *testing.T, place, dir string, args ...string) {
	t.Helper()
	switch {
	case len(args) == 0 || strings.HasPrefix(args[0], "-") || strings.HasSuffix(args[0], ".toml"):
		args = append(args, "--headless", "--duration", "50ms")
	case args[0] == "monitor":
		args = append(args, "--duration", "50ms")
	case strings.HasSuffix(args[len(args)-1], ".mp4"):
		if _, err := exec.LookPath("ffmpeg"); err != nil && os.Getenv("DRONE_SIM_NO_SKIP") == "" {
			return
		}
		args = append(args, "--resolution", "64x36")
	}
	if p := launch(t, binary(t, ""), dir, []string{"PATH=" + os.Getenv("PATH")}, args...); p.exitCode() != 0 {
		t.Errorf("%s: drone-sim %s\n%.2000s", place, strings.Join(args, " "), p.printed())
	}
}
