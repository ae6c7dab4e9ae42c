// Package gym serves the Python package drone_sim_gym, which starts this program and speaks to it over two pipes.
// That package is in input/gym.
package gym

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/gym/watch"
)

// Protocol is the version of the requests and replies. Raise it, here and in _connection.py, whenever
// a released package or program would misread the other.
const Protocol = 1

// handler carries out one kind of request. Its error is raised in Python as a ValueError, and the server goes on.
type handler func(s *server, in *request, out *reply) error

// handlers has a row for each kind of request.
var handlers = map[string]handler{
	"ping": func(*server, *request, *reply) error { return nil },

	"batch.make":    (*server).makeBatch,
	"batch.reset":   (*server).resetBatch,
	"batch.picture": (*server).pictureOfBatch,
	"batch.save":    (*server).saveBatch,
	"batch.step":    (*server).stepBatch,

	"aviary.start":   (*server).startAviary,
	"aviary.step":    (*server).stepAviary,
	"aviary.picture": (*server).pictureOfAviary,
	"aviary.save":    (*server).saveAviary,
}

// server is what one Python object has made, such as a batch of environments.
type server struct {
	batch   *batch
	hangar  hangar
	desktop watch.Desktop
	window  *watch.Window // nil until one is asked for
}

// openWindow does nothing if it has been opened before.
func (s *server) openWindow(world *sim.World, stage geom.XYZ) (err error) {
	if s.window == nil {
		s.window, err = s.desktop.Open(world, stage)
	}
	return err
}

// close ends whatever would outlast the server.
func (s *server) close() error { return s.window.Close() }

// Serve writes a line of greeting, and then answers each request in turn. It returns when the requests end,
// as they do when Python closes the pipe or dies.
func Serve(requests io.Reader, replies io.Writer, desktop watch.Desktop) error {
	s := server{desktop: desktop}
	err := s.serve(requests, replies)
	return errors.Join(err, s.close())
}

func (s *server) serve(requests io.Reader, replies io.Writer) error {
	if _, err := fmt.Fprintf(replies, "drone-sim gym %d\n", Protocol); err != nil {
		return err
	}
	buffered := bufio.NewReader(requests)
	var in request
	var out reply
	for {
		err := in.read(buffered)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		word := s.answer(&in, &out)
		if err := out.write(replies, word); err != nil {
			return err
		}
	}
}

// answer fills the reply, and returns its word.
func (s *server) answer(in *request, out *reply) string {
	out.clear()
	err := s.handle(in, out)
	if err == nil {
		return "ok"
	}
	out.clear()
	_ = out.encode(err.Error()) // any string can be encoded
	return "refused"
}

func (s *server) handle(in *request, out *reply) error {
	handle, known := handlers[string(in.word)]
	if !known {
		return fmt.Errorf("this drone-sim has no request %q: install it and drone_sim_gym from one version", in.word)
	}
	return handle(s, in, out)
}
