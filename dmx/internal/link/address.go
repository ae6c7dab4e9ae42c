package link

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"syscall"
)

// Target is a host and a port. With no host it stands for multicast or broadcast.
type Target struct {
	Host string
	Port uint16
}

func (t Target) String() string { return net.JoinHostPort(t.Host, strconv.Itoa(int(t.Port))) }

// A name needs a letter in its last part: anything else is a mistyped address.
var hostName = regexp.MustCompile(`^([\w-]+\.)*[\w-]*[A-Za-z][\w-]*\.?$`)

// ParseTarget reads HOST or HOST:PORT. With a default port of 0 it reads only HOST:PORT.
func ParseTarget(text string, defaultPort uint16) (Target, error) {
	t := Target{Host: strings.TrimSpace(text), Port: defaultPort}
	if host, port, err := net.SplitHostPort(t.Host); err == nil {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || number == 0 {
			return Target{}, fmt.Errorf("%.20q is not a port; use 1 to 65535", port)
		}
		t = Target{Host: host, Port: uint16(number)}
	}
	if t.Port == 0 {
		return Target{}, fmt.Errorf("%.80q names no port; write it like 10.0.0.5:9000", text)
	}
	address, err := netip.ParseAddr(t.Host)
	if err == nil && (!address.Is4() || address.IsUnspecified()) || err != nil && !hostName.MatchString(t.Host) {
		example := fmt.Sprintf("10.0.0.5 or 10.0.0.5:%d", defaultPort)
		if defaultPort == 0 {
			example = "10.0.0.5:9000"
		}
		return Target{}, fmt.Errorf("%.80q is not an IPv4 address or a host name; write it like %s", text, example)
	}
	return t, nil
}

// Interface is a network interface with one of its IPv4 addresses.
type Interface struct {
	Name    string
	Address netip.Prefix // not valid if it has none

	index int
	flags net.Flags
}

func (i Interface) String() string {
	if !i.Address.IsValid() {
		return i.Name + " (no address)"
	}
	return fmt.Sprintf("%s (%s)", i.Name, i.Address.Addr())
}

// Find returns the interface with a name or an address. Its error lists those that exist.
func Find(name string) (Interface, error) {
	var names []string
	for _, i := range Interfaces() {
		if strings.EqualFold(i.Name, name) || i.Address.Addr().String() == name {
			return i, nil
		}
		names = append(names, i.String())
	}
	return Interface{}, fmt.Errorf("no interface is named %q; this computer has %s", name, strings.Join(names, ", "))
}

// ready returns why the interface cannot send, if it cannot.
func (i Interface) ready() error {
	switch {
	case i.flags&net.FlagUp == 0:
		return errors.New(i.Name + " is switched off")
	case i.flags&net.FlagRunning == 0:
		return errors.New(i.Name + " has no link: check the cable")
	case !i.Address.IsValid():
		return errors.New(i.Name + " has no IPv4 address")
	}
	return nil
}

// Broadcast returns the address that reaches everything on the interface's network.
func (i Interface) Broadcast() netip.Addr {
	if !i.Address.IsValid() || i.Address.Bits() > 30 {
		return everyone
	}
	address := i.Address.Addr().As4()
	for bit := i.Address.Bits(); bit < 32; bit++ {
		address[bit/8] |= 0x80 >> (bit % 8)
	}
	return netip.AddrFrom4(address)
}

var everyone = netip.AddrFrom4([4]byte{255, 255, 255, 255})

func (i Interface) system() *net.Interface {
	return &net.Interface{Index: i.index, Name: i.Name, Flags: i.flags}
}

// Toward returns the interface that the system routes an address through. It sends nothing, but may
// wait for a listing of the adapters.
func Toward(address netip.Addr) (Interface, error) {
	conn, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(netip.AddrPortFrom(address, 9)))
	if err != nil {
		return Interface{}, fmt.Errorf("cannot reach %s: %w", address, cause(err))
	}
	defer conn.Close()
	local := conn.LocalAddr().(*net.UDPAddr).IP
	if local.IsUnspecified() || local.IsLoopback() { // a route through the loopback may have no source address
		return Find("127.0.0.1")
	}
	if via, err := Find(local.String()); err == nil {
		return via, nil
	}
	adapters.renew() // the address is newer than the list
	return Find(local.String())
}

// cause returns the system's own error, without the operation and the addresses that the net package adds.
func cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return systemError{errno}
	}
	return err
}

// systemError drops the full stop that ends a message of Windows, since it goes into a sentence of ours.
type systemError struct{ errno syscall.Errno }

func (e systemError) Error() string { return strings.TrimSuffix(e.errno.Error(), ".") }
func (e systemError) Unwrap() error { return e.errno }

// forGroups returns the interface for multicast when none is named: the system's choice, or, on a
// lighting network with no gateway, the first that works.
func forGroups() (Interface, error) {
	routed, err := Toward(netip.AddrFrom4([4]byte{239, 255, 0, 1}))
	if err == nil && routed.ready() == nil {
		return routed, nil
	}
	for _, i := range Interfaces() {
		if i.ready() == nil && i.flags&(net.FlagMulticast|net.FlagLoopback) == net.FlagMulticast {
			return i, nil
		}
	}
	if errors.Is(err, errNoRoute) {
		err = errors.New("no network is connected; for a receiver on this computer, send to 127.0.0.1")
	}
	return routed, err
}
