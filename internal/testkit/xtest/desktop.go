package xtest

import (
	"fmt"
	"image"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

func (s *Screen) connect() *xgb.Conn {
	s.t.Helper()
	xgb.Logger.SetOutput(io.Discard) // it remarks on a display that needs no password
	conn, err := xgb.NewConnDisplay(strings.TrimPrefix(s.display, "DISPLAY="))
	s.must(err)
	return conn
}

func (s *Screen) atom(conn *xgb.Conn, name string) xproto.Atom {
	reply, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
	s.must(err)
	return reply.Atom
}

// StartDesktop gives the screen a window manager, which draws no frames, and a compositor.
func (s *Screen) StartDesktop() {
	s.t.Helper()
	settings := filepath.Join(s.folder, "rc.xml")
	s.must(os.WriteFile(settings, []byte(`<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><keepBorder>no</keepBorder><animateIconify>no</animateIconify></theme>
<applications><application class="*"><decor>no</decor></application></applications></openbox_config>`), 0o666))
	s.startOwner("WM_S0", "openbox", "--sm-disable", "--config-file", settings)
	s.startOwner("_NET_WM_CM_S0", "xcompmgr", "-n")
}

// startOwner runs a program until the test ends, and waits for it to take a selection.
func (s *Screen) startOwner(selection, program string, args ...string) {
	s.t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		s.t.Skipf("%s is not installed; make test installs it", program)
	}
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), s.display, "XDG_CACHE_HOME="+s.folder)
	s.must(command.Start())
	s.t.Cleanup(func() {
		_ = command.Process.Kill() // it may have ended already
		_ = command.Wait()
	})
	conn := s.connect()
	defer conn.Close()
	s.Await(program+" to start", func() bool {
		reply, err := xproto.GetSelectionOwner(conn, s.atom(conn, selection)).Reply()
		s.must(err)
		return reply.Owner != 0
	})
}

// Tell runs an xdotool command for the window, such as "windowminimize".
func (w *Window) Tell(command string, args ...any) {
	w.Do("%s %s %s", command, w.id, fmt.Sprintln(args...))
}

func (w *Window) xid() xproto.Window {
	id, err := strconv.ParseUint(w.id, 10, 32)
	w.must(err)
	return xproto.Window(id)
}

// Children counts the windows that show inside this one.
func (w *Window) Children() (count int) {
	conn := w.connect()
	defer conn.Close()
	tree, err := xproto.QueryTree(conn, w.xid()).Reply()
	w.must(err)
	for _, child := range tree.Children {
		state, err := xproto.GetWindowAttributes(conn, child).Reply()
		if err == nil && state.MapState == xproto.MapStateViewable { // it may have been destroyed meanwhile
			count++
		}
	}
	return count
}

// Drop lets a file fall on a pixel, as a file manager does through the XDND protocol.
func (w *Window) Drop(file string, at image.Point) {
	w.t.Helper()
	conn := w.connect()
	defer conn.Close()
	source, err := xproto.NewWindowId(conn)
	w.must(err)
	root := xproto.Setup(conn).DefaultScreen(conn).Root
	w.must(xproto.CreateWindowChecked(conn, 0, source, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	w.must(xproto.SetSelectionOwnerChecked(conn, source, w.atom(conn, "XdndSelection"), xproto.TimeCurrentTime).Check())

	target, list := w.dropTarget(conn), w.atom(conn, "text/uri-list")
	send := func(kind string, words ...uint32) {
		data := make([]uint32, 5)
		data[0] = uint32(source)
		copy(data[1:], words)
		event := xproto.ClientMessageEvent{
			Format: 32, Window: target, Type: w.atom(conn, kind), Data: xproto.ClientMessageDataUnionData32New(data),
		}
		w.must(xproto.SendEventChecked(conn, false, target, 0, string(event.Bytes())).Check())
	}
	const version = 5
	w.Move(at)
	send("XdndEnter", version<<24, uint32(list))
	send("XdndPosition", 0, uint32(at.X<<16|at.Y), 0, uint32(w.atom(conn, "XdndActionCopy")))
	send("XdndDrop")

	var request xproto.SelectionRequestEvent
	w.Await("the window to ask for the dropped file", func() (asked bool) {
		event, _ := conn.PollForEvent() // an error is no request
		request, asked = event.(xproto.SelectionRequestEvent)
		return asked
	})
	address := (&url.URL{Scheme: "file", Path: file}).String() + "\r\n"
	xproto.ChangeProperty(conn, xproto.PropModeReplace, request.Requestor, request.Property, list, 8, uint32(len(address)), []byte(address))
	answer := xproto.SelectionNotifyEvent{Requestor: request.Requestor, Selection: request.Selection, Target: list, Property: request.Property}
	w.must(xproto.SendEventChecked(conn, false, request.Requestor, 0, string(answer.Bytes())).Check())
	w.Await("the window to finish the drop", func() bool {
		event, _ := conn.PollForEvent()
		message, ok := event.(xproto.ClientMessageEvent)
		return ok && message.Type == w.atom(conn, "XdndFinished")
	})
}

// dropTarget returns the innermost window that says that it takes drops, as some programs choose it.
func (w *Window) dropTarget(conn *xgb.Conn) xproto.Window {
	tree, err := xproto.QueryTree(conn, w.xid()).Reply()
	w.must(err)
	for _, child := range tree.Children {
		aware, err := xproto.GetProperty(conn, false, child, w.atom(conn, "XdndAware"), xproto.GetPropertyTypeAny, 0, 1).Reply()
		w.must(err)
		if aware.ValueLen > 0 {
			return child
		}
	}
	return w.xid()
}
