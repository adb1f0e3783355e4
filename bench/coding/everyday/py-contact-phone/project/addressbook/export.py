import csv
import io


def to_csv(contacts):
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["company", "email", "city"])
    for contact in contacts:
        writer.writerow([contact.company, contact.email, contact.city])
    return out.getvalue()
