package redact

import "testing"

// Each rule that keeps something stands beside a near twin that must still go.
func TestTwins(t *testing.T) {
	assertTexts(t, newRedactor(t, Config{PlainMasks: true}), map[string]string{
		`OPENAI_KEY=abc123 SORT_KEY=abc123`:                                     `OPENAI_KEY=[secret] SORT_KEY=abc123`,
		`{"require_password":"always","allow_password":"Tulip-77!"}`:            `{"require_password":"always","allow_password":"[secret]"}`,
		`{"password_hasher":"argon2id","api_key_backend":"Zq3Lm9Xw4Bv7Nc1Rt5"}`: `{"password_hasher":"argon2id","api_key_backend":"[secret]"}`,
		`{"password":["is too short"],"pin_password":["is tulip"]}`:             `{"password":["is too short"],"pin_password":["[secret]"]}`,
		`sign --private-key keys/ci.pem --password ci.tulip`:                    `sign --private-key keys/ci.pem --password [secret]`,
		`{"api_key":"<your-key>","secret":"<Tu7ip>"}`:                           `{"api_key":"<your-key>","secret":"[secret]"}`,
		`{"first_name":"{{ first }}","last_name":"<Keller>","surname":"{Pen}"}`: `{"first_name":"{{ first }}","last_name":"[name]","surname":"[name]"}`,
		`{"password":"${env:DB_PASSWORD}","secret":"$tulip7"}`:                  `{"password":"${env:DB_PASSWORD}","secret":"[secret]"}`,
		`{"sign":"kubeletConfigKeyValue","sig":"kU7eLetC0nf1gKeyV4lue"}`:        `{"sign":"kubeletConfigKeyValue","sig":"[secret]"}`,
		"ENV API_TOKEN tulip2024\nENV API_PORT http8080":                        "ENV API_TOKEN [secret]\nENV API_PORT http8080",
		`docker run -v /run/secrets:/run/secrets app`:                           "",
		`openssl enc -k tulip; curl -k tulip`:                                   `openssl enc -k [secret]; curl -k tulip`,
		`--- PASS: TestLogin`:                                                   "",

		`{"gdp":"+12 345 678 901","note":"+34 612 345 678"}`: `{"gdp":"+12 345 678 901","note":"[phone]"}`,
		`at +37.7749295, or +1.4155550134`:                   `at +37.7749295, or [phone]`,
		`in 07/2016/0412, or 030/12345678`:                   `in 07/2016/0412, or [phone]`,
		`{"recipient":"4155550134","item":"4155550134"}`:     `{"recipient":"[phone]","item":"4155550134"}`,

		`aes256-gcm@openssh.com, odalys@openssh.com`: `aes256-gcm@openssh.com, [email]`,
		`recall@5.mean, m@163.com`:                   `recall@5.mean, [email]`,
		`logo@2x.png, m@example.com.png`:             `logo@2x.png, [email]`,

		`installed 23.1.0.5, installed on 203.0.113.5`: `installed 23.1.0.5, installed on [ip]`,
		`pull acme/app:24.51.7.133 from 24.51.7.133`:   `pull acme/app:24.51.7.133 from [ip]`,

		`{"hotel":{"name":"Maria Cristina"},"guest":{"name":"Maria Cristina"}}`: `{"hotel":{"name":"Maria Cristina"},"guest":{"name":"[name]"}}`,
		`{"customer":"Keller Foundation","owner":"Odalys Driver"}`:              `{"customer":"Keller Foundation","owner":"[name]"}`,
		`{"font_family_name":"Open Sans","family_name":"Sans"}`:                 `{"font_family_name":"Open Sans","family_name":"[name]"}`,
		`[{"first":"Maria","last":"Keller"},{"first":"Monday","last":"May"}]`:   `[{"first":"[name]","last":"[name]"},{"first":"Monday","last":"May"}]`,
		`{"文件名":"年度报告","联系人":"王小明"}`:                                            `{"文件名":"年度报告","联系人":"[name]"}`,
		`git config user.name "Odalys Pen"`:                                     `git config user.name "[name]"`,

		`{"pickup":"52 Marlowe Street","dropoff":"Terminal 2"}`:                            `{"pickup":"[address]","dropoff":"Terminal 2"}`,
		`[{"type":"passport","number":"X1234567"},{"type":"invoice","number":"X1234567"}]`: `[{"type":"passport","number":"[national_id]"},{"type":"invoice","number":"X1234567"}]`,
		`[{"document_number":"INV-2024117"},{"document_number":"C01X00T47"}]`:              `[{"document_number":"INV-2024117"},{"document_number":"[national_id]"}]`,
		`WHERE dob = DATE '1984-03-17' AND joined = DATE '2020-03-17'`:                     `WHERE dob = DATE '[birth_date]' AND joined = DATE '2020-03-17'`,
	})
}
