package task_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"drone-sim/sim/task"
)

func TestThePythonPackageRegistersEveryTask(t *testing.T) {
	source, err := os.ReadFile("../../input/gym/drone_sim_gym/__init__.py")
	if err != nil {
		t.Fatal(err)
	}
	for _, each := range task.All() {
		if !strings.Contains(string(source), strconv.Quote(each.ID)) {
			t.Errorf("_TASKS lacks %s", each.ID)
		}
	}
}
