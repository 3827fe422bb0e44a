package web

import (
	"crypto/subtle"
	"encoding/hex"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const (
	mostBodyBytes = 64 << 10

	// pagePolicy allows the page's own files alone, and no way from text to markup.
	pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

// URL returns the address to open, with the token if there is one.
func (s *Server) URL() string {
	host, port, _ := net.SplitHostPort(s.listener.Addr().String())
	if address, err := netip.ParseAddr(host); err == nil && address.IsUnspecified() {
		host = "localhost"
	}
	u := url.URL{Scheme: "http", Host: net.JoinHostPort(host, port), Path: "/"}
	if s.options.Token != "" {
		u.RawQuery = url.Values{"token": {s.options.Token}}.Encode()
	}
	return u.String()
}

// guard lets through only the requests of the page itself and of its user.
func (s *Server) guard(next http.Handler) http.Handler {
	return handler(func(w http.ResponseWriter, r *http.Request) error {
		header := w.Header()
		header.Set("Content-Security-Policy", pagePolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		switch {
		case !s.answersTo(hostOf(r.Host)):
			return refuse(http.StatusForbidden, "this server does not answer to the host %q", r.Host)
		case fromElsewhere(r):
			return refuse(http.StatusForbidden, "requests from other sites are refused")
		case r.Method == http.MethodGet && r.URL.Path == "/" && s.isToken(r.URL.Query().Get("token")):
			// The cookie takes the token out of the address bar.
			http.SetCookie(w, s.cookie())
			http.Redirect(w, r, "/", http.StatusSeeOther)
			return nil
		case !s.authorised(r):
			header.Set("WWW-Authenticate", "Bearer")
			return refuse(http.StatusUnauthorized,
				"this server needs its token: open the address that sentei serve printed")
		}
		r.Body = http.MaxBytesReader(w, r.Body, mostBodyBytes)
		next.ServeHTTP(w, r)
		return nil
	})
}

// answersTo refuses the names that another site could point at this machine.
func (s *Server) answersTo(host string) bool {
	if isLoopback(host) {
		return true
	}
	_, err := netip.ParseAddr(host)
	named := slices.ContainsFunc(s.options.Hosts, func(name string) bool { return strings.EqualFold(name, host) })
	return s.options.Token != "" && (err == nil || named)
}

// fromElsewhere reports whether another site made the request. It may link to a
// page, and no more.
func fromElsewhere(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return !strings.EqualFold(origin, "http://"+r.Host) && !strings.EqualFold(origin, "https://"+r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	link := r.Header.Get("Sec-Fetch-Mode") == "navigate" && !strings.HasPrefix(r.URL.Path, "/api/")
	return site != "" && site != "same-origin" && site != "none" && !link
}

func (s *Server) authorised(r *http.Request) bool {
	if s.options.Token == "" {
		return true
	}
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return s.isToken(token)
	}
	cookie, err := r.Cookie(s.cookie().Name)
	if err != nil {
		return false
	}
	token, err := hex.DecodeString(cookie.Value)
	return err == nil && s.isToken(string(token))
}

func (s *Server) isToken(text string) bool {
	return text != "" && subtle.ConstantTimeCompare([]byte(text), []byte(s.options.Token)) == 1
}

// cookie is named after the port, since all servers on a host share cookies.
func (s *Server) cookie() *http.Cookie {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	return &http.Cookie{
		Name: "sentei-" + port, Value: hex.EncodeToString([]byte(s.options.Token)),
		Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode,
	}
}

func hostOf(hostPort string) string {
	if host, _, err := net.SplitHostPort(hostPort); err == nil {
		return host
	}
	return strings.Trim(hostPort, "[]")
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
