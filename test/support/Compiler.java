import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import javax.tools.ToolProvider;

/** Runs javac for each line of tab-separated arguments, and answers with a line: the status, then the messages in Base64. */
public class Compiler {
	public static void main(String[] unused) throws IOException {
		var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
		for (String line = requests.readLine(); line != null; line = requests.readLine()) {
			var messages = new ByteArrayOutputStream();
			int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, line.split("\t"));
			System.out.println(status + " " + Base64.getEncoder().encodeToString(messages.toByteArray()));
		}
	}
}
