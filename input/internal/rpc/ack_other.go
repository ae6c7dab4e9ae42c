//go:build !linux

package rpc

import "net"

func acknowledge(net.Conn) {}
