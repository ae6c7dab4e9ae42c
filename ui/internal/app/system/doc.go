// Package system adapts the process to Windows and macOS, which slow a program that is in the
// background, and may start one with no terminal. Nothing here can fail: a refusal is ignored.
package system
