package redact

// A Kind says what a hidden value was. It appears in markers and counts.
// Users may name kinds of their own, which are treated as personal.
type Kind string

// The built-in kinds. All but Secret are personal, and get pseudonyms.
const (
	Secret     Kind = "secret"
	Email      Kind = "email"
	Phone      Kind = "phone"
	Card       Kind = "card"
	IBAN       Kind = "iban"
	Account    Kind = "bank_account"
	SSN        Kind = "ssn"
	NationalID Kind = "national_id"
	IP         Kind = "ip"
	Name       Kind = "name"
	Address    Kind = "address"
	BirthDate  Kind = "birth_date"
	// TooDeep stands for text that was nested past the limit and not read.
	TooDeep Kind = "too_deep"
)

// A kindID indexes a Redactor's kinds. Those of users follow the built-in ones.
type kindID uint8

const (
	kindNone kindID = iota
	kindTooDeep
	kindSecret
	kindEmail
	kindPhone
	kindCard
	kindIBAN
	kindAccount
	kindSSN
	kindNationalID
	kindName
	kindAddress
	kindBirthDate
	kindIP
	kindOwn
)

var builtinKinds = [kindOwn]Kind{
	kindTooDeep: TooDeep, kindSecret: Secret, kindEmail: Email, kindPhone: Phone, kindCard: Card,
	kindIBAN: IBAN, kindAccount: Account, kindSSN: SSN, kindNationalID: NationalID,
	kindName: Name, kindAddress: Address, kindBirthDate: BirthDate, kindIP: IP,
}

func (k kindID) personal() bool { return k > kindSecret }

func (k kindID) isNumber() bool { return k >= kindPhone && k <= kindNationalID }

// describesPerson reports whether a value of this kind makes a name beside it a person's.
func (k kindID) describesPerson() bool { return k > kindSecret && k < kindIP }
