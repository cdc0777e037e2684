// Package fetch gets tiles from servers, through a cache on disk. It is the only
// part of the program that uses the network, and only for hosts that the user allowed.
package fetch

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"fio-editor/internal/base/diskcache"
)

// MaxBytes is the largest reply that is read.
const MaxBytes = 16 << 20

// The causes that trying again does not mend.
var (
	ErrNotFound   = errors.New("the server has no such tile (404)")
	ErrNotAllowed = errors.New("its host has not been allowed")
)

// errBadAddress replaces the errors of net/url, which quote parts of the address.
var errBadAddress = errors.New("it is not a valid URL")

// Options adjusts a client. The zero value of each member is its default.
type Options struct {
	// Cache is the folder of the cache, which holds at most CacheBytes, or 1 GiB.
	// With no folder nothing is kept.
	Cache      string
	CacheBytes int64
	// Timeout bounds a whole request, and is 20 s. Pause is how long a host that
	// cannot be reached is left alone at first, and is 1 s.
	Timeout, Pause time.Duration
	// Authorities are those that a server's certificate may come from, and are the system's.
	Authorities *x509.CertPool
}

// DefaultCacheBytes is the usual size of the cache.
const DefaultCacheBytes = 1 << 30

// Client is safe for concurrent use.
type Client struct {
	setup atomic.Pointer[setup]

	mu    sync.Mutex
	hosts map[string]*host // those allowed
}

// setup is what a client makes of its options.
type setup struct {
	http  http.Client
	pause time.Duration
	cache *diskcache.Cache
}

// host remembers a server's trouble, so that all requests back off together.
type host struct {
	backoff  *RetryError
	failures int
}

// RetryError is the error of a request that is not worth making again before At.
type RetryError struct {
	At    time.Time
	Cause error
}

func (l *RetryError) Error() string { return l.Cause.Error() }
func (l *RetryError) Unwrap() error { return l.Cause }

// New returns a client that allows no host yet.
func New(o Options) *Client {
	c := &Client{hosts: map[string]*host{}}
	c.Configure(o)
	return c
}

// Configure changes the options, for the requests that start from now on.
func (c *Client) Configure(o Options) {
	former := c.setup.Swap(&setup{
		pause: cmp.Or(o.Pause, time.Second), cache: newCache(o.Cache, cmp.Or(o.CacheBytes, DefaultCacheBytes)),
		http: http.Client{
			Timeout: cmp.Or(o.Timeout, 20*time.Second), CheckRedirect: c.checkRedirect,
			Transport: &http.Transport{
				Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute,
				TLSClientConfig: &tls.Config{RootCAs: o.Authorities},
			},
		},
	})
	if former != nil {
		former.http.CloseIdleConnections()
	}
}

// Host returns the host of a URL or a template of URLs, with its port, as [Client.Allow] takes it.
func Host(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil {
		return "", errBadAddress
	}
	if u.Host == "" {
		return "", errors.New("it names no host")
	}
	return strings.ToLower(u.Host), nil
}

// Allow makes these the hosts that requests may go to.
func (c *Client) Allow(hosts ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	former := c.hosts
	c.hosts = map[string]*host{}
	for _, name := range hosts {
		name = strings.ToLower(name)
		c.hosts[name] = cmp.Or(former[name], &host{})
	}
}

// Allows reports whether requests may go to a host.
func (c *Client) Allows(name string) bool { return c.host(name) != nil }

func (c *Client) host(name string) *host {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.hosts[strings.ToLower(name)]
}

func (c *Client) checkRedirect(r *http.Request, before []*http.Request) error {
	r.Header.Del("Referer") // it would hand the former address, with any key in it, to the next server
	switch {
	case len(before) > 5:
		return errors.New("the server redirects too often")
	case before[0].URL.Scheme == "https" && r.URL.Scheme != "https":
		return errors.New("the server redirects to an address without TLS")
	case !c.Allows(r.URL.Host):
		return fmt.Errorf("it leads to %s, and %w", r.URL.Host, ErrNotAllowed)
	}
	return nil
}

// Get hands the content at a URL to accept, whose error it returns. Only what is
// accepted is cached, if the server permits it, and a cached entry that is not
// accepted is downloaded again. No error shows the address.
func (c *Client) Get(ctx context.Context, address string, accept func([]byte) error) error {
	cache := c.setup.Load().cache
	if data, ok := cache.Read(address); ok {
		if accept(data) == nil {
			return nil
		}
		cache.Remove(address)
	}
	data, keep, err := c.download(ctx, address)
	if err != nil {
		return err
	}
	if err := accept(data); err != nil {
		return err
	}
	if keep {
		cache.Write(address, data)
	}
	return nil
}

// CacheErr says why the last download could not be kept on disk, or returns nil.
func (c *Client) CacheErr() error { return c.setup.Load().cache.Err() }

func (c *Client) download(ctx context.Context, address string) (data []byte, keep bool, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, false, errBadAddress
	}
	h := c.host(request.URL.Host)
	if h == nil {
		return nil, false, ErrNotAllowed
	}
	if rest := c.backoffOf(h); rest != nil {
		return nil, false, rest
	}
	request.Header.Set("User-Agent", "fio-editor/1 (level editor; terrain streaming)")
	reply, err := c.setup.Load().http.Do(request)
	if err != nil {
		return nil, false, c.explain(h, err)
	}
	defer func() { _ = reply.Body.Close() }()
	data, err = io.ReadAll(io.LimitReader(reply.Body, MaxBytes+1)) // to its end, so that the connection is kept
	switch status := reply.StatusCode; {
	case status == http.StatusNotFound || status == http.StatusGone || status == http.StatusNoContent:
		return nil, false, ErrNotFound
	case status != http.StatusOK:
		err := fmt.Errorf("the server answers %d %s", status, http.StatusText(status))
		if wait, asked := retryAfter(reply.Header); asked || status == http.StatusTooManyRequests {
			return nil, false, c.backOff(h, wait, err)
		}
		return nil, false, err
	case err != nil:
		return nil, false, c.explain(h, err)
	case len(data) > MaxBytes:
		return nil, false, fmt.Errorf("the reply is larger than %d MiB", MaxBytes>>20)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	h.failures = 0
	return data, cacheable(reply), nil
}

// cacheable reports whether a reply, and every redirect that led to it, may be used
// again without asking the server, as the cache's entries are.
func cacheable(reply *http.Response) bool {
	for ; reply != nil; reply = reply.Request.Response {
		for directive := range strings.SplitSeq(strings.Join(reply.Header.Values("Cache-Control"), ","), ",") {
			if name := strings.ToLower(strings.TrimSpace(directive)); name == "no-store" || name == "no-cache" {
				return false
			}
		}
	}
	return true
}

// explain gives a failed request a cause that does not differ from one tile to the next.
func (c *Client) explain(h *host, err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	op, onNetwork := errors.AsType[*net.OpError](err)
	if onNetwork && (op.Op == "dial" || op.Op == "proxyconnect") && !errors.Is(err, context.Canceled) {
		return c.backOff(h, 0, fmt.Errorf("the server cannot be reached: %w", op.Err))
	}
	if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() {
		return fmt.Errorf("the server took over %v to answer", c.setup.Load().http.Timeout)
	}
	if onNetwork {
		return fmt.Errorf("the connection broke: %w", op.Err)
	}
	if strings.HasPrefix(err.Error(), "failed to parse Location header") { // net/http quotes it, key and all
		return errors.New("the server redirects to an address that is not valid")
	}
	return err
}

func (c *Client) backoffOf(h *host) *RetryError {
	c.mu.Lock()
	defer c.mu.Unlock()
	if h.backoff != nil && time.Now().Before(h.backoff.At) {
		return h.backoff
	}
	return nil
}

// backOff leaves a host alone for as long as it asked, or else twice as long as the last time.
func (c *Client) backOff(h *host, wait time.Duration, cause error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if h.failures == 0 || now.After(h.backoff.At) { // requests that were under way together count once
		h.failures++
	}
	if at := now.Add(cmp.Or(wait, c.setup.Load().pause<<min(h.failures-1, 5))); h.backoff == nil || at.After(h.backoff.At) {
		h.backoff = &RetryError{at, cause}
	}
	return &RetryError{h.backoff.At, cause}
}

// retryAfter reads that header, which has seconds or a date.
func retryAfter(header http.Header) (wait time.Duration, asked bool) {
	const longest = 24 * time.Hour
	text := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, longest), true
	}
	at, err := http.ParseTime(text)
	if err != nil {
		return 0, false
	}
	return min(max(time.Until(at), 0), longest), true
}

func newCache(folder string, limit int64) *diskcache.Cache {
	return diskcache.New(folder, diskcache.Format{Magic: "fiotile1", Extension: ".tile"}, limit)
}
