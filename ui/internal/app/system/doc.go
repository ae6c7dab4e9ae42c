// Package system adapts the process to Windows and macOS, which slow a program that is in the
// background, and may start one with no terminal. It also starts helper programs quietly. A system's
// refusal of a favour is ignored.
package system
