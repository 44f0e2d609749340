package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxNameSize = 96

// isNameLike reports whether v could be a person's name, and is not written as programs' names are.
func isNameLike(v string) bool {
	seen := classesIn(v)
	if len(v) > maxNameSize || seen&(letter|high) == 0 || seen&(digit|underscore|trigger) != 0 && seen&blank == 0 || strings.ContainsAny(v, "/@[") {
		return false
	}
	if isOrganisation(v) {
		return false
	}
	return seen&(blank|high) != 0 || is(v, 0, upper) && seen&dot == 0 || seen == lower && givenNames.has(v)
}

// isFullName reports whether v is two to five capitalised words, or a short Chinese name.
func isFullName(v string) bool {
	if r, _ := utf8.DecodeRuneInString(v); r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r) {
		return len(v) >= 6 && len(v) <= 12 && only(v, high) && strings.ContainsRune(chineseSurnames, r)
	}
	return len(v) <= maxNameSize && classesIn(v)&blank != 0 && properNameEnd(v, 0) == len(v) && !isOrganisation(v)
}

// isOrganisation reports whether a name ends as those of firms, teams and places do.
func isOrganisation(v string) bool {
	if is(v, len(v)-1, high) {
		return strings.HasSuffix(v, "公司") || strings.HasSuffix(v, "银行") || strings.HasSuffix(v, "集团")
	}
	last := strings.TrimSuffix(v[strings.LastIndexByte(v, ' ')+1:], ".")
	return organisationWords.has(last) || strings.HasSuffix(strings.TrimSuffix(last, "s"), "tion") || strings.HasSuffix(last, "ility")
}

// isKnownName reports whether v is a full name that starts with a common given name.
func isKnownName(v string) bool {
	first := skip(v, 0, letter)
	return at(v, first) == ' ' && givenNames.has(v[:first]) && isFullName(v)
}

// properNameEnd returns the end of the capitalised words at t[i:].
func properNameEnd(t string, i int) int {
	end := i
	for range 5 {
		next := skip(t, i, letter|high|hyphen)
		for oneOf(t, next, "'+") && is(t, next+1, letter) {
			next = skip(t, next+1, letter|high|hyphen)
		}
		r, _ := utf8.DecodeRuneInString(t[i:next])
		if next == i || is(t, next, digit|underscore) || oneOf(t, next, ":=@") || t[i:next] == "AND" || t[i:next] == "OR" {
			break
		}
		if unicode.IsUpper(r) {
			if next-i <= 2 && at(t, next) == '.' { // an initial or a title
				next++
			}
			end = next
		} else if !nameParticles.has(t[i:next]) {
			break
		}
		if at(t, next) != ' ' {
			break
		}
		i = next + 1
	}
	return end
}

// A nameGuess decides on a bare "name" by the keys beside it.
type nameGuess struct {
	hinted bool // a key beside it is for personal data
	proven bool // and held some
}

func (g *nameGuess) see(m meaning, foundPersonal bool) {
	if personal := m.kind.describesPerson() && m.telling() && m.role != bareName; personal || m.role == trait {
		g.hinted = true
		g.proven = g.proven || personal && foundPersonal
	}
}

func (g nameGuess) isPerson(name string) bool {
	return g.proven && isNameLike(name) || g.hinted && isFullName(name) || isKnownName(name)
}

const chineseSurnames = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严欧莫孔向常汤司诸上慕張劉陳楊黃趙吳孫"

var (
	nameParticles     = setOf(`de del della der den di da dos du la le van von bin binti ibn al el ter y`)
	organisationWords = setOf(`inc ltd llc llp plc gmbh ag bv corp corporation company co group holdings bank team support
		service services systems labs partners trading logistics department desk ops operations engineering platform admin bot
		agent code cli sdk app studio hotel university avenue airport center centre store shop cafe plan account shipping
		delivery monthly annual ground express standard receivable payable payroll savings checking security
		marketing finance office server museum library school college hospital clinic stadium fund institute github
		gitlab system actions`)
	// givenNames leaves out those that are also common words or places.
	givenNames = setOf(`aaron abdul adam adrian ahmad ahmed aisha alan albert alberto alejandro alessandro alex alexander
		alexandra alexei ali alice alicia amanda amelia amir amit amy ana ananya anders andre andrea andreas andrew andrzej
		angela anita ann anna anne anthony antonio arjun arthur ashley barbara ben benjamin beth betty bob brandon brenda
		brian bruce bruno camille carl carla carlos carmen carol caroline catherine charles chen chiara chloe chris christian
		christina christine christopher claire clara claudia cynthia daniel daniela david deborah deepak dennis diana diane diego
		dmitri donald donna dorothy douglas eduardo edward elena elizabeth ella ellen emily emma eric erik erin ethan eva
		fatima felix fernando fiona francesca francesco francisco frank gabriel gabriela gary george giovanni giulia giuseppe
		gregory hana hannah hans harry hassan heather helen henry hiroshi hugo ian ibrahim igor ines ingrid irina isabel
		isabella ivan jack jacob james jan jane janet jason javier jean jeffrey jennifer jeremy jessica joan joanna joao joe
		johan johanna john jonas jonathan jorge jose joseph joshua juan judith julia julian julie justin karen karl kate
		katherine kathleen katie keith kelly kenji kenneth kevin kim kimberly kwame kyle larry lars laura lauren lea lena leo li liam
		linda lisa luca lucas lucia lucy luis lukas luke manuel marco marcus margaret maria marie mario marta martha martin
		mary mateo matteo matthew megan mehmet mei melissa mia michael michelle miguel mike mohamed mohammed monica
		muhammad nadia nancy natalia natalie nathan nicholas nicolas nicole nina noah nora olga oliver olivia omar oscar pablo
		pamela patricia patrick paul paula pedro peter philip pierre piotr pooja priya rachel rafael rahul raj rajesh ravi
		raymond rebecca ricardo richard robert roberto roger ronald rosa ruth ryan sam samantha samuel sandra sanjay sara
		sarah scott sean sebastian sergei sharon simon sofia sophia sophie stefan stephanie stephen steve steven susan sven
		takashi tatiana teresa thomas tim timothy tom tyler valentina vanessa victor vikram vincent walter wang wei william
		wolfgang yuki yusuf zhang zoe`)
)
