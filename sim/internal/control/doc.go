// Package control flies a multirotor. There is one cascade, and each way of flying enters it at
// its own level:
//
//	glide, hold    -> position
//	stage, cinema  -> velocity
//	angle, horizon -> attitude
//	acro           -> rate -> mixer -> rotor speeds
package control
