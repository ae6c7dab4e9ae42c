package e2e

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	_ "drone-sim/ui" // so that a change to the program runs these tests again
)

// patience is how long a test waits for something that must happen. It is no measure of speed.
const patience = 60 * time.Second

// binaries is the folder of the built programs. A test that runs itself in a namespace hands it down.
var binaries = os.Getenv("DRONE_SIM_BINARIES")

// host runs functions inside an Ebitengine frame, which only the main goroutine can start.
var host = struct {
	wanted chan struct{}
	jobs   chan func()
}{make(chan struct{}), make(chan func())}

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "4") // whatever the cores, since these tests mostly wait for a drone
	if binaries == "" {
		binaries = must(os.MkdirTemp("", "drone-sim-test"))
		defer os.RemoveAll(binaries)
	}
	finished := make(chan struct{})
	go func() {
		m.Run()
		close(finished)
	}()
	select {
	case <-finished:
	case <-host.wanted:
		ebiten.SetWindowSize(16, 16) // and not hidden, since Ebitengine races with itself on frames that it does not show
		ebiten.SetTPS(ebiten.SyncWithFPS)
		if err := ebiten.RunGame(hostGame{finished}); err != nil {
			panic(err)
		}
	}
}

type hostGame struct{ finished <-chan struct{} }

func (h hostGame) Update() error {
	select {
	case job := <-host.jobs:
		job()
		return nil
	case <-h.finished:
		return ebiten.Termination
	}
}

func (hostGame) Draw(*ebiten.Image)         {}
func (hostGame) Layout(int, int) (int, int) { return 16, 16 }

var startHost = sync.OnceValue(func() error {
	display, _, err := startDisplay()
	if err == nil {
		err = os.Setenv("DISPLAY", display)
		close(host.wanted)
	}
	return err
})

func inFrame(job func()) {
	done := make(chan struct{})
	host.jobs <- func() { job(); close(done) }
	<-done
}

// startDisplay starts an X server that ends with the test program, at the latest.
func startDisplay() (display string, server *os.Process, err error) {
	cmd := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset")
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out := must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		return "", nil, err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	return ":" + strings.TrimSpace(number), cmd.Process, err
}

var building sync.Mutex

// binary returns the program, built with a tag or with none.
func binary(t testing.TB, tag string) string {
	t.Helper()
	building.Lock()
	defer building.Unlock()
	path := filepath.Join(binaries, "with-"+tag, "drone-sim")
	if _, err := os.Stat(path); err != nil {
		build := exec.Command("go", "build", "-buildvcs=false", "-tags", tag, "-o", path, "drone-sim")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	return path
}

// need skips a test that this machine cannot run.
func need(t testing.TB, what string, lack error) {
	t.Helper()
	if lack != nil && os.Getenv("DRONE_SIM_NO_SKIP") != "" {
		t.Fatalf("needs %s: %v", what, lack)
	} else if lack != nil {
		t.Skipf("needs %s: %v", what, lack)
	}
}

// inNamespace runs the calling test again in a new network namespace, and reports whether this is
// that run. The namespace has only a loopback interface, so no packet can leave it.
func inNamespace(t testing.TB) bool {
	t.Helper()
	if parent := os.Getenv("DRONE_SIM_PARENT_NETWORK"); parent != "" && parent != must(os.Readlink("/proc/self/ns/net")) {
		shell(t, "ip link set lo up")
		return true
	}
	unshare := []string{"--net", "--mount"}
	if os.Getuid() != 0 {
		unshare = append(unshare, "--map-root-user")
	}
	need(t, "a network namespace with veth", exec.Command("unshare", append(unshare, "ip", "link", "add", "type", "veth")...).Run())
	binary(t, "")
	selection := []string{"-test.run=^" + t.Name() + "$"}
	_, measuring := t.(*testing.B)
	if measuring {
		selection = []string{"-test.run=^$", "-test.benchtime=1x", "-test.bench=^" + t.Name() + "$"}
	}
	cmd := exec.Command("unshare", append(append(unshare, os.Args[0]), selection...)...)
	cmd.Env = append(os.Environ(), "DRONE_SIM_BINARIES="+binaries, "DRONE_SIM_PARENT_NETWORK="+must(os.Readlink("/proc/self/ns/net")))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	} else if measuring {
		fmt.Printf("%s", out)
		t.SkipNow() // the figures are those above
	}
	return false
}

func shell(t testing.TB, script string) {
	t.Helper()
	if out, err := exec.Command("sh", "-ec", script).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// program is a running drone-sim.
type program struct {
	t      testing.TB
	cmd    *exec.Cmd
	output string // the file that takes all that it prints
	exited chan struct{}
}

// launch starts a binary in a folder, which also holds its settings. It finds no sound system.
func launch(t testing.TB, path, dir string, env []string, args ...string) *program {
	t.Helper()
	log := must(os.CreateTemp(t.TempDir(), "output"))
	defer log.Close()
	p := &program{t, exec.Command(path, args...), log.Name(), make(chan struct{})}
	p.cmd.Dir = dir
	p.cmd.Env = append(env, "XDG_CONFIG_HOME="+dir, "PULSE_SERVER=unix:"+os.DevNull, "ALSA_CONFIG_PATH="+os.DevNull)
	p.cmd.Stdout = log
	p.cmd.Stderr = log
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // see exitCode
		close(p.exited)
	}()
	t.Cleanup(func() {
		if err := p.cmd.Process.Kill(); err == nil || errors.Is(err, os.ErrProcessDone) {
			<-p.exited
		}
	})
	return p
}

func headless(t testing.TB, args ...string) *program {
	t.Helper()
	return launch(t, binary(t, ""), t.TempDir(), nil, append(args, "--headless")...)
}

func (p *program) printed() string { return string(must(os.ReadFile(p.output))) }

func (p *program) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *program) exitCode() int {
	p.t.Helper()
	p.await("the exit", func() bool { return !p.running() })
	return p.cmd.ProcessState.ExitCode()
}

func (p *program) await(what string, happened func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("waited in vain for %s; the program printed:\n%s", what, p.printed())
		}
	}
}

func (p *program) awaitText(text string) {
	p.t.Helper()
	p.await(text, func() bool { return strings.Contains(p.printed(), text) })
}
