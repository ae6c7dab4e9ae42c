// Package e2e holds the tests that run the real binary, and read its stream off a socket.
//
// The window is driven through Ebitengine's vmhost, with virtual gamepads, and needs Xvfb. A few tests
// use a real X keyboard and mouse, which needs xdotool. Multicast
// runs only in a network namespace of the test's own. A test that lacks one of these is skipped, unless
// DRONE_SIM_NO_SKIP is set, as it is in CI.
package e2e
