// Package control holds the autopilots. Whatever hovers on its thrust has one cascade, and each way of
// flying enters it at its own level:
//
//	glide, hold, mode 7        -> position
//	stage, cinema, modes 4-6   -> velocity
//	angle, horizon, modes 1, 3 -> attitude
//	acro, modes 0, 2           -> rate -> mixer -> commands
//
// A wing and a car steer by other means, and have short loops of their own.
package control
