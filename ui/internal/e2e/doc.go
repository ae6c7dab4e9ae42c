// Package e2e holds the tests that run the real binary, and read its stream off a socket.
//
// The window is driven through Ebitengine's vmhost, with virtual gamepads, and needs Xvfb. Multicast
// runs only in a network namespace of the test's own. A test that lacks either is skipped, unless
// DRONE_SIM_NO_SKIP is set, as it is in CI.
package e2e
