\\ Writes custom-256.json: gp -q -s 1G custom-256.gp </dev/null >custom-256.json
\\ A random prime-order curve with no isomorph that has a = -3. For benchmarks, not for deployment.
{
setrand(1);
p = randomprime([2^255, 2^256]);
until(n && isprime(n),
  until(!ispower(Mod(-3, p) / a, 4), a = random(p));
  b = random(p);
  E = ellinit([a, b], p);
  n = ellsea(E, 1));
G = lift(random(E));
printf("{\n  \"name\": \"custom-256\",\n  \"form\": \"short-weierstrass\",\n  \"field\": {\"p\": \"0x%x\"},\n", p);
printf("  \"a\": \"0x%x\",\n  \"b\": \"0x%x\",\n  \"gx\": \"0x%x\",\n  \"gy\": \"0x%x\",\n", a, b, G[1], G[2]);
printf("  \"order\": \"0x%x\",\n  \"cofactor\": \"0x1\"\n}\n", n);
}
