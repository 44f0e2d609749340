package redact

// A meaning is what a key says about its value.
type meaning struct {
	kind kindID // what the value is, if it passes the test
	test test
	role role
}

var anySecret = meaning{kind: kindSecret, test: anyValue}

// A test is what a value must look like before its key is believed.
type test uint8

const (
	shapeOfKind   test = iota
	anyValue           // password
	ownKey             // as anyValue, for a key that the user listed
	tokenValue         // access_token: anything but a count or a short word
	notPlainWords      // auth, credentials: often the name of a method or a file
	opaqueValue        // signature, stripe_key: long and random
	mixedCase          // key: as opaqueValue, and no hash or UUID
	shortCode          // pin, cvv
	cookieList         // each value of name=value; name=value
	authorization      // what follows the scheme
	nameLike           // client_name: letters, and no program's name
	fullName           // customer: capitalised words
	nameOrPhone        // contact: as fullName, and bare digits may be a phone number
	knownName          // stylist_name: capitalised words, after a common given name
)

// A role is what a key says beyond the kind of its own value.
type role uint8

const (
	noRole      role = iota
	allowedKey       // the user keeps its value
	descriptive      // type, count: says something about a value and is not one
	typeLabel        // type, label: descriptive, and may name the value beside it
	identifier       // id
	numberOf         // policy_no: an id, or the number of what encloses it
	bareNumber       // number: of what encloses it, or of the type beside it
	party            // to, destination: may hold a phone number in bare digits
	personID         // user_id: may hold a Chinese mobile number
	reference        // order, ticket: its digits are no phone number
	ware             // product: a reference and a thing
	serial           // order_id, amount: nor are they a card's, even if they pass Luhn
	version          // its dotted numbers are no IP address
	serverSide       // server.address: nobody's IP address
	person           // customer: a name inside is a person's
	thing            // hotel: a given name does not make the name inside a person's
	place            // pickup: may hold a street address
	trait            // age, patient_id: a name beside it is a person's
	bareName         // name: a person's, a thing's, or the label of a pair
	namePart         // first, family: a name if inside a name or a person
	pairLabel        // key, header: names the value beside it
	pairValue        // value
	columnList       // columns: names the cells of the rows beside it
)

// inside returns the meaning of a key in an object that stands under parent.
func (m meaning) inside(parent meaning) meaning {
	if parent.kind == kindNone && parent.role != bareName || m.role == allowedKey {
		return m
	}
	return m.insideSensitive(parent)
}

func (m meaning) insideSensitive(parent meaning) meaning {
	named := parent.role == person || parent.role == bareName
	switch {
	case m.role == namePart && (named || parent.kind == kindName):
		return meaning{kind: kindName}
	case m.role == bareName && (named || parent.kind.describesPerson()):
		return meaning{kindName, nameLike, bareName}
	case named:
		return m
	case parent.kind == kindSecret:
		return m.insideSecret(parent)
	case parent.kind == kindNationalID && m.role == identifier, parent.kind == kindBirthDate && m.role == serial:
		return meaning{parent.kind, parent.test, pairValue}
	case m.kind == kindNationalID && parent.kind == kindPhone: // national_number
		return parent
	case m.kind == kindNone && m.role.inherits():
		return meaning{parent.kind, parent.test, m.role}
	}
	return m
}

// inherits reports whether a key says so little that its value is of its parent's kind.
func (r role) inherits() bool {
	return r == noRole || r == pairValue || r == namePart || r == numberOf || r == bareNumber || r == place || r == thing
}

// insideSecret takes each member of "secrets" or "cookies" for one, unless its key only describes them.
func (m meaning) insideSecret(parent meaning) meaning {
	sure := parent.test == anyValue || parent.test == ownKey
	switch {
	case m.role == descriptive, m.role == typeLabel, m.role == bareName, m.kind == kindSecret && m.test == anyValue:
		return m
	case parent.test == cookieList:
	case m.role.isID(), m.role == personID, m.role == trait, m.role == version, m.role == serial, m.role == serverSide, m.telling() && !sure:
		return m
	case m.role == person:
		return meaning{kind: kindSecret, test: opaqueValue}
	}
	return meaning{parent.kind, parent.test, m.role}
}

// asLabel returns what m says as the label of a pair, or the head of a column.
func (m meaning) asLabel() meaning {
	if m.role == bareName {
		return meaning{kind: kindName, test: fullName}
	}
	return m
}

func (r role) isID() bool { return r == identifier || r == numberOf }

func (r role) isReference() bool { return r == reference || r == ware || r == serial }

func (r role) isThing() bool { return r == thing || r == ware }

// over returns the meaning of a value with the label m and the enclosing key under.
// A label never shields what that key would hide.
func (m meaning) over(under meaning) meaning {
	switch {
	case m == under, m.role == allowedKey, m.kind != kindNone && !under.telling():
		return m
	case !m.telling():
		return under
	case m.kind == under.kind && m.test == under.test:
		return m
	}
	return meaning{kind: min(m.kind, under.kind), test: anyValue} // kindSecret is the least
}

// telling reports whether m is sure enough to judge a neighbour in a list by.
func (m meaning) telling() bool {
	return m.kind != kindNone && m.test != fullName && m.test != nameOrPhone && m.test != knownName && m.test != mixedCase
}
