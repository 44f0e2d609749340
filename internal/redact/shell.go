package redact

import "strings"

// dash reads a command-line flag and its argument, or a PEM block.
func (p *prose) dash(i int) int {
	t := p.t
	if at(t, i+2) == '-' && t[i+1] == '-' {
		return p.privateKey(i)
	}
	name := skip(t, i, hyphen)
	if i > 0 && !is(t, i-1, space|quote) || !is(t, name, letter) {
		return name
	}
	flag := span{i, skip(ahead(t, i), i, nameByte)}
	command := t[max(0, i-lookahead):i]
	if name == i+1 && t[name] == 'p' && !is(t, name+1, space) && runs(command, "mysql", "mariadb", "7z") {
		return max(name, p.assigned(site{key: span{i, name + 1}, sign: ' ', start: name + 1}, anySecret))
	}
	if flag.of(t) == "--password-stdin" {
		p.echoed(i-len(command), i)
	}
	s := site{key: flag, sign: ' ', start: skip(t, flag.end, blank)}
	if isUserFlag(command, flag.of(t)) && oneOf(t, flag.end, " =") {
		s.start = max(s.start, flag.end+1)
		v := s.value(ahead(t, s.start), meaning{kind: kindSecret})
		if k := passwordStart(v.of(t)); k > 0 {
			p.secret(t, span{v.start + k, v.end})
		}
		return name
	}
	if s.start == flag.end || oneOf(t, s.start, "-|<>&;") {
		return name
	}
	if m := p.flagMeaning(command, flag.of(t)); m.kind != kindNone {
		if end := p.assigned(s, m); end > s.start {
			return end
		}
	}
	return name
}

// echoed hides what the last echo between from and to pipes on.
func (p *prose) echoed(from, to int) {
	t := p.t[:to]
	if k := strings.LastIndex(t[from:], "echo "); k >= 0 {
		s := site{key: span{from + k, from + k + len("echo")}, sign: ' ', start: from + k + len("echo ")}
		m := anySecret
		if v := s.value(t, m); at(t, skip(t, v.end, blank|quote)) == '|' {
			p.keyed(t, v, m)
		}
	}
}

// flagMeaning says what a flag's argument is. A short flag depends on the command before it.
func (s *scanner) flagMeaning(command, flag string) meaning {
	switch {
	case flag == "-p" && runs(command, "sshpass", " login", `"login"`, "mongo", "twine"),
		flag == "-a" && runs(command, "redis-cli"),
		flag == "-P" && runs(command, "sqlcmd", "ipmitool", "zip "),
		flag == "-k" && runs(command, "openssl "),
		flag == "-w" && runs(command, "ldap"):
		return anySecret
	case flag == "-b" && runs(command, "curl"):
		return meaning{kind: kindSecret, test: cookieList}
	case len(flag) < 4 || len(flag) > maxLabelSize || !only(flag, nameByte) || strings.HasPrefix(flag, "--no-") || strings.HasPrefix(flag, "--ask-"):
		return meaning{}
	}
	return s.keys.meaning(flag)
}

// runs reports whether the last command in line names one of the programs.
func runs(line string, programs ...string) bool {
	line = line[max(0, len(line)-lookahead):]
	for _, program := range programs {
		if !strings.Contains(line, program) { // far quicker than a search from the end
			continue
		}
		rest := line[strings.LastIndex(line, program):]
		ended := strings.ContainsAny(rest, ";|&") || strings.Count(rest, "\n") > strings.Count(rest, "\\\n")
		if !ended && (program != "sshpass" || !strings.Contains(rest, " ssh ")) {
			return true
		}
	}
	return false
}

func isUserFlag(command, flag string) bool {
	switch flag {
	case "-u", "-U", "--user", "--proxy-user", "--auth", "--creds":
		return !runs(command, "docker ", "podman ", "sort ", "git ", "rsync ")
	case "-a":
		return runs(command, "http ", "xh ")
	}
	return false
}

// passwordStart returns where the password in user:password starts, or zero. A uid:gid pair has none.
func passwordStart(v string) int {
	user, password, _ := strings.Cut(v, ":")
	isGroup := len(password) <= 5 && only(password, digit) || password == user || strings.HasPrefix(password, "$(")
	if password == "" || isGroup || isStandIn(password) || strings.HasPrefix(password, "//") || classesIn(user)&space != 0 {
		return 0
	}
	return len(user) + 1
}
